// A verdict's causes, in words for a beginner.
#pragma once

#include "judge/verdict.hpp"

namespace scopelings {

// Empty if there is no cause.
std::string sentence_for(const Reason& reason, const Step& step);

}  // namespace scopelings
