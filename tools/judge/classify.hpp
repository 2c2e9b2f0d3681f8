// Decides what a run of a test binary shows. A pass needs evidence: every planned test must have
// reported that it passed, and its process must then have ended cleanly.
#pragma once

#include "judge/answer_file.hpp"
#include "judge/verdict.hpp"
#include "system/process.hpp"

namespace scopelings {

// Gives the status, the checks and the reason. `key` is the one that the binary was linked with.
Verdict classify(const harness::Report& report, const Finished& finished, const AnswerFiles& files,
                 unsigned key);

}  // namespace scopelings
