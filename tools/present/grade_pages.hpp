// class.html, and the pages that it leads to: one for each student, and one for each step.
#pragma once

#include "classroom/records.hpp"

namespace scopelings {

// While the grade still has its feedback.
void write_student_page(const Kit& kit, const Syllabus& syllabus, const Records& records,
                        const Grade& grade);
void write_class_pages(const Kit& kit, const Syllabus& syllabus, const Records& records,
                       const std::vector<Grade>& grades);

}  // namespace scopelings
