#include "judge/verdict.hpp"

#include <algorithm>
#include <array>

namespace scopelings {

std::size_t Verdict::checks_passed() const {
  return std::count_if(checks.begin(), checks.end(), [](const Check& c) { return c.passed(); });
}

Strings Verdict::failed_checks() const {
  Strings names;
  for (const Check& check : checks) {
    if (!check.passed()) names.push_back(check.name);
  }
  return names;
}

const Check* Verdict::first_failure() const {
  for (const Check& check : checks) {
    if (check.ran && !check.passed() && check.status == status) return &check;
  }
  return nullptr;
}

const Check* Verdict::first_detection() const {
  for (const Check& check : checks) {
    if (check.detected) return &check;
  }
  return nullptr;
}

const Check* Verdict::check_named(std::string_view name) const {
  for (const Check& check : checks) {
    if (check.is_named(name)) return &check;
  }
  return nullptr;
}

std::string name_of(Status status) {
  constexpr std::array names{"passed",    "unverified",    "failed",     "crashed",
                             "timed_out", "compile_error", "not_started"};
  return names.at(static_cast<std::size_t>(status));
}

}  // namespace scopelings
