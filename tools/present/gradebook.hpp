// Grades as text: the two CSV files, and a student's feedback.
#pragma once

#include "classroom/grade.hpp"

namespace scopelings {

std::string grades_csv(const std::vector<Item>& items, const std::vector<Grade>& grades);
std::string canvas_csv(const std::string& assignment, const std::vector<Grade>& grades);
std::string feedback_for(const Kit& kit, const std::vector<Item>& items, const Grade& grade);

}  // namespace scopelings
