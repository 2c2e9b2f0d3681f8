// .scopelings/progress.json. It holds hint levels only: whether a step passes is found by
// grading it, so losing this file loses nothing else.
#pragma once

#include "kit/catalogue.hpp"

namespace scopelings {

std::size_t hint_level(const Kit& kit, const Step& step);
// Returns how many of the step's hints the learner has now asked for.
std::size_t raise_hint_level(const Kit& kit, const Step& step);

}  // namespace scopelings
