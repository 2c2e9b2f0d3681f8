// What a kit holds, read from its files: the steps, and where each one's parts are.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace scopelings {

// exercises/ID/step.txt. The instructor's page describes each field.
struct Step {
  std::string id;  // 03_idempotent_stop
  int number = 0;
  std::string title;
  std::string track;
  std::string file;  // stop.cpp
  std::string why;
  std::string debrief;
  Strings hints;
  std::vector<int> uses;
  Strings given;
  bool threaded = false;

  bool is_header() const { return file.ends_with(".hpp"); }
  bool builds_on(const Step& other) const;
  std::string test_file() const;  // stop_test.cpp
};

using Steps = std::vector<const Step*>;

inline constexpr const char* main_track = "worksheet";

class Kit {
 public:
  explicit Kit(const fs::path& root);
  static bool is_at(const fs::path& folder);

  const fs::path& root() const { return root_; }
  Steps all() const;
  Strings tracks() const;
  Steps track(std::string_view name) const;
  // Takes 3, 03 or 03_idempotent_stop. Anything else is an Error with a suggestion.
  const Step& step(std::string_view name) const;
  // Takes a step or a track.
  Steps select(std::string_view name) const;

  fs::path exercise_folder(const Step& step) const { return root_ / "exercises" / step.id; }
  fs::path solution_folder(const Step& step) const { return root_ / "solutions" / step.id; }
  fs::path mutant_folder(const Step& step) const { return root_ / "mutants" / step.id; }
  fs::path starter_folder(const Step& step) const { return root_ / "tests" / step.id / "starter"; }
  fs::path contract_tests(const Step& step) const;
  fs::path page(const Step& step) const { return root_ / "docs" / step.track / (step.id + ".md"); }

  bool has_solutions() const { return fs::exists(root_ / "solutions"); }
  // Throws an Error that says `what` needs them, if the workspace was made without.
  void require_solutions(std::string_view what) const;

  // Whether `content` is still the starter of `file`, however an editor has saved it.
  bool is_starter(const Step& step, const std::string& file, const std::string& content) const;
  // From the root, if it is inside the kit.
  std::string shown(const fs::path& path) const;

 private:
  fs::path root_;
  std::vector<Step> steps_;
};

}  // namespace scopelings
