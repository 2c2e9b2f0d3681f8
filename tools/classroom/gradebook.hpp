// From the marks of every hand-in to each student's grade.
#pragma once

#include "classroom/assignment.hpp"
#include "classroom/grade.hpp"

namespace scopelings {

// Picks each hand-in's work from its files.
void pick_work(const Kit& kit, const Syllabus& syllabus, Records& records);

// Whether an earlier release's marks cover the syllabus, so that nothing needs to be run.
bool inherits_all(const Kit& kit, const Syllabus& syllabus, const Record& record);
// Puts those that still hold in place of the examiner's.
void apply_inherited(const Kit& kit, const Syllabus& syllabus, Record& record);

// The grades point into `assignment` and `records`.
std::vector<Grade> grades_of(const fs::path& out, Assignment& assignment, const Records& records);

}  // namespace scopelings
