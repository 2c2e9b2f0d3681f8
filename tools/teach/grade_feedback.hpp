// What a graded student is told. It holds no solution code.
#pragma once

#include "classroom/grade.hpp"
#include "marking/examiner.hpp"

namespace scopelings {

// Its mark, with the feedback and the mistake filled in.
Mark in_words(const Kit& kit, const Item& item, const Finding& finding);

std::string feedback_for(const Kit& kit, const Syllabus& syllabus, const Grade& grade);

}  // namespace scopelings
