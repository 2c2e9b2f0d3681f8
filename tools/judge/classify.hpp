// Decides what a run of a test binary shows. A pass needs evidence: every planned test must have
// reported that it passed, and its process must then have ended cleanly.
#pragma once

#include "judge/explain.hpp"
#include "judge/verdict.hpp"

namespace scopelings {

// Fills in the status, the checks and the cause.
void classify(const Finished& finished, const AnswerFiles& files, Verdict& verdict);

}  // namespace scopelings
