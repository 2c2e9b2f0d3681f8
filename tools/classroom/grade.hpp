// What grading a student comes to.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "classroom/syllabus.hpp"

namespace scopelings {

struct Student {
  std::string name{};
  std::string id{};
  bool from_canvas = false;
  bool late = false;
};

// The instructor's last word on a mark.
struct Override {
  double points;
  std::string reason;
};

struct Mark {
  // As `check --json` has it; or not_submitted, or needs_review. Empty until it is reached.
  std::string verdict{};
  std::string feedback{};
  std::string looks_like{};  // For the instructor, so it may name a private check.
  std::string basis{};       // A digest of all that it rests on. Empty if it must not be reused.
  double share = 0;          // Of the item's points, for work that does not pass.
  std::string problem{};     // What the instructor must look into.
  std::string standard{};    // A digest of the tests and rules that it was held to.
  std::optional<Override> overridden{};

  static Mark for_review(const std::string& problem) {
    return {.verdict = "needs_review",
            .feedback = wrap("NEEDS REVIEW: " + problem),
            .problem = problem};
  }

  bool passed() const { return verdict == "passed"; }
  bool needs_review() const { return verdict == "needs_review" && !overridden; }
  double points(const Item& item) const {
    if (overridden) return overridden->points;
    return passed() ? item.points : std::floor(share * item.points * 100 + 1e-6) / 100;
  }
};

using Marks = std::map<std::string, Mark>;  // By the item's name.

struct Grade {
  Student student{};
  std::string file_name{};    // Of this student's results, feedback and sources.
  std::vector<Mark> marks{};  // One for each item.

  Strings problems() const {
    Strings all;
    for (const Mark& mark : marks) {
      if (mark.needs_review() && !contains(all, mark.problem)) all.push_back(mark.problem);
    }
    return all;
  }

  double score(const Syllabus& syllabus) const {
    double sum = 0;
    for (std::size_t index = 0; index < marks.size(); ++index)
      sum += marks[index].points(syllabus.items[index]);
    return sum;
  }

  // Empty if nothing could be graded, which is not the same as a zero.
  std::string shown_score(const Syllabus& syllabus) const {
    const auto needs_review = [](const Mark& mark) { return mark.needs_review(); };
    return std::all_of(marks.begin(), marks.end(), needs_review) ? ""
                                                                 : shown_points(score(syllabus));
  }
};

}  // namespace scopelings
