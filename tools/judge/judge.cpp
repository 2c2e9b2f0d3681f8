#include "judge/judge.hpp"

#include "base/error.hpp"
#include "base/guard.hpp"
#include "judge/control.hpp"

namespace scopelings {
namespace {

Verdict verdict_on_the_answer(const Builder& builder, const Trial& trial) {
  Verdict verdict = attempt_within_fair_limits(builder, trial);
  if (verdict.status == Status::unverified)
    verdict.reason.quote = trim(wrap(shortage_for(builder, trial.step)) + verdict.reason.quote);
  if (verdict.shows_no_mistake() || verdict.status == Status::compile_error) return verdict;
  return confirmed(builder, trial, verdict);
}

}  // namespace

Verdict judge(const Builder& builder, const Trial& trial) {
  // A file that is held open, and so shows whether the cache was deleted in the meantime.
  const fs::path witness_file = builder.cache() / "witness";
  bool cache_was_deleted = false;
  try {
    const Descriptor witness = open_to_write(witness_file);
    const ScopeExit look([&] { cache_was_deleted = !witness.is_still(witness_file); });
    Verdict verdict = verdict_on_the_answer(builder, trial);
    if (verdict.passed() || witness.is_still(witness_file)) return verdict;
  } catch (const std::exception& error) {
    if (!cache_was_deleted)
      throw Error("{}", trim(error.what() + ('\n' + shortage_for(builder, trial.step))));
  }
  throw Error("{} was deleted during the check. Check again.",
              builder.kit().shown(builder.cache()));
}

}  // namespace scopelings
