// What `grade` tells the instructor on the terminal.
#pragma once

#include "classroom/grade.hpp"

namespace scopelings {

// The lines of the rules that one has and the other lacks.
std::string render_difference(const Syllabus& before, const Syllabus& after);
// Each score that is not as in `before`, which is the last run's grades.csv.
std::string render_moves(const std::vector<Strings>& before, const Syllabus& syllabus,
                         const std::vector<Grade>& grades);
// Who handed in nothing, the notes, what needs review, and the count.
std::string render_class(const std::vector<Grade>& grades);

}  // namespace scopelings
