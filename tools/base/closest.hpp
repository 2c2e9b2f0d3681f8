#pragma once

#include "base/text.hpp"

namespace scopelings {

// The candidate that `typed` most likely meant, or nothing if none is close.
std::string closest(std::string_view typed, const Strings& candidates);

}  // namespace scopelings
