// What a graded student is told. It holds no solution code.
#pragma once

#include "base/error.hpp"
#include "classroom/grade.hpp"
#include "marking/examiner.hpp"
#include "present/style.hpp"

namespace scopelings {

// "not submitted"
std::string words_for(Outcome outcome);
// Its mark, with the feedback and the mistake filled in.
Mark in_words(const Kit& kit, const Item& item, const Finding& finding);
Error error_for(const Kit& kit, const Unproved& unproved);

std::string feedback_for(const Kit& kit, const Syllabus& syllabus, const Grade& grade);
// What `submit` shows.
std::string render_submission(const Kit& kit, const Syllabus& syllabus,
                              const std::vector<Mark>& marks, Style style);

}  // namespace scopelings
