// What `mutants --json` and `hunt --json` print: Stryker mutation reports.
#pragma once

#include "analysis/hunt.hpp"

namespace scopelings {

std::string mutants_as_json(const Kit& kit, const std::vector<StepMutants>& steps);
std::string hunt_as_json(const Kit& kit, const Hunt& hunt);

}  // namespace scopelings
