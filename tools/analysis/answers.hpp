// Grades the learner's own files in exercises/.
#pragma once

#include <functional>

#include "judge/trial.hpp"

namespace scopelings {

// The learner's step, on their own earlier steps.
Trial learner_trial(const Kit& kit, const Step& step);

// The verdict alone, with no search for its cause.
Verdict grade_answer(const Builder& builder, const Step& step);
// Adds which earlier step must be mended first, or which known mistake this looks like. `known`
// holds verdicts that need not be found again.
void find_cause(const Builder& builder, Verdict& verdict, const std::vector<Verdict>& known = {});
// Both of the above.
Verdict check_answer(const Builder& builder, const Step& step);
// The same for several steps, in order. `done` is called after each, on any thread.
std::vector<Verdict> check_answers(const Builder& builder, const Steps& steps,
                                   const std::function<void()>& done);

}  // namespace scopelings
