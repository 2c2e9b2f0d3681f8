// What grading a student comes to.
#pragma once

#include <algorithm>

#include "kit/catalogue.hpp"

namespace scopelings {

// Something that is worth one point: a step, or its hunt.
struct Item {
  const Step* step;
  bool hunting = false;

  std::string name() const { return hunting ? "hunt_" + step->id : step->id; }
  std::string file() const { return hunting ? step->test_file() : step->file; }
};

struct Mark {
  std::string verdict{};  // As `check --json` has it; or not_submitted, or needs_review.
  std::string feedback{};
  std::string looks_like{};
  std::string basis{};  // A digest of all that it rests on. Empty if it must not be reused.

  bool earns_point() const { return verdict == "passed"; }
  bool needs_review() const { return verdict == "needs_review"; }
};

struct Grade {
  std::string student;
  std::string id;
  std::vector<Mark> marks{};  // One for each item.
  Strings problems{};         // For the instructor to look into.

  // Empty if nothing could be graded, which is not the same as a zero.
  std::string shown_score() const {
    const auto needs_review = [](const Mark& mark) { return mark.needs_review(); };
    return std::all_of(marks.begin(), marks.end(), needs_review) ? "" : std::to_string(score());
  }

  long score() const {
    return std::count_if(marks.begin(), marks.end(), [](const Mark& m) { return m.earns_point(); });
  }
};

}  // namespace scopelings
