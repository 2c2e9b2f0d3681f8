// class.html, and the pages that it leads to: one for each student, and one for each step.
#pragma once

#include "classroom/grade.hpp"
#include "classroom/outputs.hpp"

namespace scopelings {

void write_class_pages(const Kit& kit, const Syllabus& syllabus, const std::vector<Grade>& grades,
                       Outputs& outputs);

}  // namespace scopelings
