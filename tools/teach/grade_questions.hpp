// The pages of `questions`: one to print for each student, and the instructor's key.
#pragma once

#include "classroom/question.hpp"

namespace scopelings {

// A question, or none, for each grade. Gives each page by its file's name.
std::map<std::string, std::string> question_pages(
    const Kit& kit, const Syllabus& syllabus, const std::vector<Grade>& grades,
    const std::vector<std::optional<Question>>& questions);

}  // namespace scopelings
