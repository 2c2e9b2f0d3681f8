// Grades for other programs: a spreadsheet, Canvas and Gradescope.
#pragma once

#include "classroom/grade.hpp"

namespace scopelings {

std::string grades_csv(const Syllabus& syllabus, const std::vector<Grade>& grades);
std::string canvas_csv(const Syllabus& syllabus, const std::string& assignment,
                       const std::vector<Grade>& grades);
// Marks with no verdict are shown as not reached.
std::string gradescope_results(const Syllabus& syllabus, const Grade& grade);

}  // namespace scopelings
