// A verdict's causes, in words for a beginner.
#pragma once

#include "judge/verdict.hpp"

namespace scopelings {

// Empty if there is no cause.
std::string sentence_for(const Reason& reason, const Step& step);

// For a slip where the compiler's first error points a beginner the wrong way. Otherwise empty.
std::string advice_for(const std::string& error);

}  // namespace scopelings
