// Makes mutants of a solution by rule.
#pragma once

#include "kit/mutant.hpp"

namespace scopelings {

// Each is named by its rule and the code that it changes, so a name outlasts edits elsewhere.
std::vector<Mutant> mutations_of(const std::string& code);

// Those of the step's solution, with the excuses in its equivalent.txt.
std::vector<Mutant> generate_mutants(const Kit& kit, const Step& step);

}  // namespace scopelings
