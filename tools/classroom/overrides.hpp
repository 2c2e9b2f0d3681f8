// overrides.csv, which is the instructor's. Grading makes it, and never changes it.
#pragma once

#include "classroom/assignment.hpp"
#include "classroom/grade.hpp"

namespace scopelings {

// A row belongs to the work that the instructor had been shown when grading first read it, which is
// noted in `assignment`. A row that cannot be applied is an Error.
void apply_overrides(const fs::path& out, Assignment& assignment, const Records& records,
                     const std::vector<Student>& students, std::vector<Grade>& grades);

}  // namespace scopelings
