// Grades for other programs: a spreadsheet, Canvas, Moodle and Gradescope. An LMS is given only
// those that are settled, since an empty cell could clear a grade.
#pragma once

#include "classroom/assignment.hpp"
#include "classroom/grade.hpp"

namespace scopelings {

// Throws an Error if a Canvas roster has no one column for the assignment.
CanvasColumn canvas_column_of(const Assignment& assignment);

std::string grades_csv(const Syllabus& syllabus, const std::vector<Grade>& grades);
std::string canvas_csv(const Assignment& assignment, const std::vector<Grade>& grades);
// For Canvas's "Re-Upload Submissions". Empty if there is nothing to give back.
std::string canvas_feedback_zip(const Kit& kit, const Syllabus& syllabus,
                                const std::vector<Grade>& grades);
std::string moodle_csv(const Kit& kit, const Assignment& assignment,
                       const std::vector<Grade>& grades);

// One for each item. Either is missing until it has been reached.
struct Autograded {
  std::optional<Mark> mark{};
  std::optional<Mark> public_part{};
};

std::string gradescope_results(const Syllabus& syllabus, const std::vector<Autograded>& items);

}  // namespace scopelings
