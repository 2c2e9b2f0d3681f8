// One plain sentence for a slip where the compiler's words do not help a beginner.
#pragma once

#include "judge/verdict.hpp"

namespace scopelings {

// For a compile error. Empty if it is no known slip.
std::string advice_for(const Reason& error);

}  // namespace scopelings
