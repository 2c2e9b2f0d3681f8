// Builds a trial and runs it, under each sanitizer that it needs and the machine has.
#pragma once

#include "build/builder.hpp"
#include "judge/trial.hpp"
#include "judge/verdict.hpp"

namespace scopelings {

// A failure here may yet be the machine's. judge() finds out.
Verdict attempt(const Builder& builder, const Trial& trial);

// The first data race that ThreadSanitizer sees, whatever else fails. No cause if it sees none.
Reason find_race(const Builder& builder, const Trial& trial);

}  // namespace scopelings
