#include "present/feedback.hpp"

#include <fmt/format.h>

#include "present/render.hpp"

namespace scopelings {
namespace {

// The student's tests are compiled with solution headers, so none of what they or the compiler
// print may go into the feedback.
std::string feedback_on(const Hunt& hunt) {
  const Verdict& validity = hunt.validity;
  if (validity.status == Status::compile_error) {
    return "COMPILE ERROR  The tests do not build with the solution.\n";
  }
  std::string feedback =
      fmt::format("{}  {} of {} mutants caught. {} of {} tests are valid.\n",
                  hunt.passed() ? "PASSED" : "FAILED", hunt.caught(), hunt.mutants.size(),
                  validity.checks_passed(), validity.checks.size());
  for (const MutantResult& result : hunt.mutants) {
    if (!result.caught()) feedback += wrap("Hint for a survivor: " + result.mutant.hunt_hint, 2);
  }
  return feedback;
}

}  // namespace

Wording feedback_wording(const Kit& kit) {
  return {
      [&kit](const Review& review) { return render_review(kit, review, {.names_logs = false}); },
      looks_like, feedback_on};
}

}  // namespace scopelings
