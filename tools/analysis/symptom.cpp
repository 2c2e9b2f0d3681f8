#include "analysis/symptom.hpp"

#include <algorithm>

namespace scopelings {
namespace {

std::string outline(const std::string& text) {
  std::string kept;
  bool quoted = false;
  for (const char c : text) {
    quoted = c != '\n' && quoted != (c == '"');
    if (!quoted && c != ' ' && c != '\n') kept += c;
  }
  return digest(kept).substr(0, 8);
}

// Only some compilers say which exception escaped.
std::string manner_of(const Check& check) {
  const Reason& reason = check.reason;
  return name_of_crash(reason.cause) + '\n' +
         (reason.cause == Cause::exception_escaped ? "" : reason.subject) + '\n';
}

bool has_threads(const Verdict& verdict) {
  return verdict.step != nullptr && verdict.step->threaded;
}

// How far a replay gets while another thread goes wrong is luck. What is observed is not.
std::string run_of(const Verdict& verdict, const Check* check) {
  if (check == nullptr) return outline("");
  return outline(manner_of(*check) + check->name + '\n' +
                 (has_threads(verdict) ? check->observed : check->story));
}

// An example has one situation. A sweep has many, and each may show another mistake.
std::string sight_of(const Check* check) {
  if (check == nullptr) return outline("");
  return outline(manner_of(*check) + check->observed + (check->is_sweep() ? check->situation : ""));
}

}  // namespace

std::optional<Symptom> Symptom::read(const std::string& text) {
  const Strings parts = words_of(text);
  if (parts.size() != 3) return std::nullopt;
  return Symptom{parts[0], parts[1], parts[2]};
}

Symptom symptom_of(const Verdict& verdict, std::string_view catcher) {
  const Check* const named = verdict.check_named(catcher);
  std::string examples;
  // A race can spoil any later example of a threaded step, by luck. Only the first run is steady.
  if (has_threads(verdict)) {
    examples = run_of(verdict, verdict.first_failure());
  } else {
    for (const Check& check : verdict.checks) {
      if (!check.passed() && !check.is_sweep()) examples += check.name + '\n';
    }
  }
  return {run_of(verdict, verdict.first_failure()), sight_of(named), outline(examples)};
}

Resemblance resemblance(const Verdict& verdict, const Symptom& symptom, std::string_view catcher) {
  const Symptom own = symptom_of(verdict, catcher);
  if (own.run == symptom.run) return Resemblance::same_run;
  const Check* const shown = verdict.first_failure();
  const bool says_what_it_saw = shown->reason || !shown->observed.empty();
  bool is_like = shown->is_named(catcher) && says_what_it_saw && own.observed == symptom.observed;
  // One mistake can crash one answer, and only fail another that is written differently.
  if (shown->status == Status::crashed) {
    const auto plain = std::find_if(
        verdict.checks.begin(), verdict.checks.end(),
        [](const Check& check) { return check.ran && check.status == Status::failed; });
    is_like |= plain != verdict.checks.end() && run_of(verdict, &*plain) == symptom.run;
    const auto fails_as_example = [](const Check& one) { return !one.passed() && !one.is_sweep(); };
    // A single example says too little, and nearly all of them fail for any gross mistake.
    const auto failing =
        std::count_if(verdict.checks.begin(), verdict.checks.end(), fails_as_example);
    is_like |= own.examples == symptom.examples && failing > 1 &&
               static_cast<std::size_t>(failing) <= verdict.checks_passed();
  }
  return is_like ? Resemblance::partial : Resemblance::none;
}

std::string every_failure_of(const Verdict& verdict) {
  std::string runs;
  for (const Check& check : verdict.checks) {
    if (!check.passed()) runs += run_of(verdict, &check);
  }
  return digest(runs);
}

}  // namespace scopelings
