// What --json prints, and what Gradescope reads.
#pragma once

#include "analysis/answers.hpp"
#include "analysis/hunt.hpp"
#include "classroom/grade.hpp"

namespace scopelings {

std::string verdicts_as_json(const Kit& kit, const std::vector<Review>& reviews);

// These two are Stryker mutation reports.
std::string mutants_as_json(const Kit& kit, const std::vector<StepMutants>& steps);
std::string hunt_as_json(const Kit& kit, const Hunt& hunt);

// Items past the end of the grade's marks are shown as not reached.
std::string gradescope_results(const std::vector<Item>& items, const Grade& grade);

}  // namespace scopelings
