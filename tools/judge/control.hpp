// Experiments that tell a fault of the machine from a mistake in the answer. Each is made only when
// there is a doubt, so an ordinary failure waits for none of them.
#pragma once

#include "build/builder.hpp"
#include "judge/trial.hpp"
#include "judge/verdict.hpp"

namespace scopelings {

// As attempt(), but a limit counts only if the solution keeps within it here. On a slow machine the
// limits on CPU time are raised.
Verdict attempt_within_fair_limits(const Builder& builder, const Trial& trial);

// What the machine withholds that the step may need, in a sentence with the cure. Or nothing.
std::string shortage_for(const Builder& builder, const Step& step);

// Where something is short, a failure stands only if the solution passes and the failure repeats.
// Otherwise this throws an Error.
Verdict confirmed(const Builder& builder, const Trial& trial, const Verdict& failure);

}  // namespace scopelings
