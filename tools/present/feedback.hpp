// What a graded student is told. It holds no solution code.
#pragma once

#include "classroom/examiner.hpp"

namespace scopelings {

Wording feedback_wording(const Kit& kit);

}  // namespace scopelings
