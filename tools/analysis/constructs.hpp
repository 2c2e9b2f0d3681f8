// Whether an answer has the means to make a mutant's mistake.
#pragma once

#include "kit/mutant.hpp"

namespace scopelings {

// False if the patch makes its mistake with some construct, such as a static variable, and the code
// has none.
bool could_have_mistake(const std::string& code, const Mutant& mutant);

}  // namespace scopelings
