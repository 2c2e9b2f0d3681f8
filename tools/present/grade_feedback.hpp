// What a graded student is told. It holds no solution code.
#pragma once

#include "classroom/examiner.hpp"
#include "present/style.hpp"

namespace scopelings {

Wording feedback_wording(const Kit& kit);
std::string feedback_for(const Kit& kit, const Syllabus& syllabus, const Grade& grade);
// What `submit` shows.
std::string render_submission(const Kit& kit, const Syllabus& syllabus, const Grade& grade,
                              Style style);

}  // namespace scopelings
