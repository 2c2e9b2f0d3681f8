#pragma once

#include <functional>

#include "judge/verdict.hpp"

namespace scopelings {

enum ExitStatus { all_passed = 0, not_passed = 1, wrong_usage = 2 };

inline int exit_status(bool passed) { return passed ? all_passed : not_passed; }

// `unverified` is a fault of the set-up.
inline int exit_status(Status status) {
  return status == Status::unverified ? wrong_usage : exit_status(status == Status::passed);
}

// Runs the body of a main(). An error becomes a message. Ctrl-C and its kin cancel the
// work, so that every guard runs before the program ends.
int run_main(const std::function<int()>& body);

}  // namespace scopelings
