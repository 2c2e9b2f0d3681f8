// What an assignment is made of, and what each part is worth.
#pragma once

#include "kit/catalogue.hpp"

namespace scopelings {

// A step, or its hunt.
struct Item {
  const Step* step;
  bool hunting = false;
  double points = 1;
  bool has_private_tests = false;

  std::string name() const { return hunting ? "hunt_" + step->id : step->id; }
  std::string label() const { return (hunting ? "hunt" : "") + step->label(); }
  std::string file() const { return hunting ? step->test_file() : step->file; }
  // Takes its name or its label, as in 03, own1 or hunt3.
  bool is_called(const std::string& typed) const;
};

struct Syllabus {
  std::vector<Item> items{};  // The steps in course order, and then the hunts.
  std::string title{};
  bool partial = false;
  fs::path private_folder{};  // Empty if there is none, as in a hand-out.
  Steps solved{};             // Earlier steps that a hand-out has filled in.

  double most_points() const;
  // The test files, and whatever they include.
  Paths private_files(const Step& step) const;
  // Its steps, and those that they use.
  bool needs(const Step& step) const;
};

Syllabus read_syllabus(const Kit& kit, const fs::path& file);
// As read_syllabus() reads it. With no `private_folder`, it says only which steps have such tests.
std::string text_of(const Syllabus& syllabus, const std::string& private_folder = "");

// A point for each step of `tracks`, or of the main one. `numbered` adds all with a plain number.
Syllabus syllabus_of_tracks(const Kit& kit, const Strings& tracks, bool numbered, bool hunts);

// "2", "0.5" or "0,5". Negative if it is no such number.
double points_in(const std::string& text);
// To two places at most.
std::string shown_points(double points);

}  // namespace scopelings
