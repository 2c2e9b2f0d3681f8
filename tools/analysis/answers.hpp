// Grades the learner's own files in exercises/.
#pragma once

#include "analysis/diagnosis.hpp"
#include "analysis/trace.hpp"

namespace scopelings {

struct Review {
  Verdict verdict;
  Diagnosis diagnosis{};
};

// The learner's step, on their own earlier steps, and on the given code as the kit has it.
Trial learner_trial(const Builder& builder, const Step& step, const Driver& driver = {});

// The same, with the learner's own tests.
Trial own_tests_trial(const Builder& builder, const Step& step);

// Builds, on all cores, each of these that is begun and has never been built. Whatever goes wrong
// is left for grading to report.
void build_ahead(const Builder& builder, const Steps& steps);

// The verdict alone, with no search for its cause.
Verdict grade_answer(const Builder& builder, const Step& step);
// Which earlier step must be mended first, or which known mistakes fail like this. `known` holds
// verdicts that need not be found again.
Diagnosis find_cause(const Builder& builder, const Verdict& verdict,
                     const std::vector<Verdict>& known = {});
// Both of the above, for several steps in order. `done` is called after each, on any thread.
std::vector<Review> review_answers(const Builder& builder, const Steps& steps,
                                   const std::function<void()>& done);

// `check` is one of the verdict's.
Trace trace_answer(const Builder& builder, const Verdict& verdict, const Check& check);

// Changes when the step's file does, or any header that it includes or might.
std::string state_of_answer(const Builder& builder, const Step& step);

}  // namespace scopelings
