#pragma once

#include "analysis/mutants.hpp"

namespace scopelings {

// Self-contained HTML.
std::string mutants_page(const Kit& kit, const std::vector<StepMutants>& steps);

}  // namespace scopelings
