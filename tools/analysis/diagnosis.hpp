// Recognises a mistake: an answer looks like a mutant when the same checks fail in the same way.
#pragma once

#include "analysis/mutant.hpp"

namespace scopelings {

// Sets `looks_like` if exactly one of the step's mutants matches. Otherwise it says nothing.
void diagnose(const Builder& builder, Verdict& verdict);

bool fail_alike(const Verdict& one, const Verdict& other);

// Runs now the mutants that diagnose() would otherwise run when it first needs them.
void prepare_diagnosis(const Builder& builder, const Step& step);

// Changes whenever the step's tests, solutions or mutants do, or the code that they stand on.
std::string fingerprint(const Builder& builder, const Step& step);

}  // namespace scopelings
