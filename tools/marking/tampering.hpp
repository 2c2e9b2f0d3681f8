// Signs that code reaches for the test harness. They send it to review, and prove nothing.
#pragma once

#include "judge/verdict.hpp"

namespace scopelings {

// Comments are passed over. A hunt's tests may use GoogleTest and tests/support/.
Strings signs_in_code(const std::string& code, bool is_a_hunt);
// In what was compiled from the code, where no macro can hide them. A step's own tests may be
// among that, so only what the solution's verdict lacks is a sign.
Strings signs_in_objects(const Verdict& verdict);

}  // namespace scopelings
