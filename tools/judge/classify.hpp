// Decides what a run of a test binary shows. A pass needs evidence: every planned test must have
// reported that it passed, and its process must then have ended cleanly.
#pragma once

#include "judge/explain.hpp"
#include "judge/verdict.hpp"

namespace scopelings {

inline constexpr Limits test_limits{
    .cpu_seconds = 5, .idle_seconds = 6, .memory_mb = 512, .file_mb = 16};

// Fills in the status, the checks and the cause.
void classify(const Finished& finished, const AnswerFiles& files, Verdict& verdict);

}  // namespace scopelings
