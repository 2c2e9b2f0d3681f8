// Where the learner stands in each step.
#pragma once

#include <optional>

#include "analysis/answers.hpp"
#include "analysis/hunt.hpp"

namespace scopelings {

// An empty field has not been worked out since the step's files last changed.
struct Standing {
  const Step* step;
  std::optional<Verdict> answer{};
  std::optional<Diagnosis> diagnosis{};
  std::optional<Hunt> hunt{};
  std::optional<Trace> trace{};
  bool trace_sought = false;
  bool is_reviewed = false;  // By clang-tidy too.
};
using Standings = std::vector<Standing>;

// Neither of these throws an Error: a fault in the kit or the machine leaves that step unverified,
// and the other steps go on.
// An untouched repair, and what has passed before, are run only if they are `in_focus`.
Verdict standing_answer(const Builder& builder, const Step& step, bool in_focus = false);
// The hunt, without building anything if the learner has not touched the test file.
Hunt standing_hunt(const Builder& builder, const Step& step, bool in_focus = false);

}  // namespace scopelings
