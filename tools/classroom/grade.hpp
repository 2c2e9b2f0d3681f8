// What grading a student comes to.
#pragma once

#include "classroom/students.hpp"

namespace scopelings {

struct Grade {
  Student student{};
  HandIns latest{};           // See latest_of(). Empty if they handed in nothing.
  std::vector<Mark> marks{};  // One for each item.
  bool late = false;
  Strings notes{};  // For the instructor, who need not act on them.

  Strings problems() const {
    Strings all;
    const auto add = [&](const std::string& problem) {
      if (!contains(all, problem)) all.push_back(problem);
    };
    for (const std::string& doubt : student.doubts) add(doubt);
    for (const Mark& mark : marks) {
      if (mark.needs_review()) add(mark.problem);
    }
    return all;
  }

  double score(const Syllabus& syllabus) const {
    double sum = 0;
    for (std::size_t index = 0; index < marks.size(); ++index)
      sum += marks[index].points(syllabus.items[index]);
    return sum;
  }

  // If not, nothing could be graded, which is not the same as a zero.
  bool has_score() const {
    return std::any_of(marks.begin(), marks.end(), [&](const Mark& mark) {
      return mark.overridden || (!latest.empty() && !mark.needs_review());
    });
  }
  std::string shown_score(const Syllabus& syllabus) const {
    return has_score() ? shown_points(score(syllabus)) : "";
  }
  // Only then does it go to an LMS.
  bool is_settled() const { return has_score() && problems().empty(); }

  // Null if there is no attempt at the item.
  const SubmittedFile* work_on(const Kit& kit, const Item& item) const {
    const SubmittedFile* const file = latest.empty() ? nullptr : &latest[0]->work.at(item.name());
    return file != nullptr && is_attempt(kit, item, *file) ? file : nullptr;
  }
};

}  // namespace scopelings
