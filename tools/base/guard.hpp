#pragma once

#include <utility>

namespace scopelings {

// Runs an action at the end of the block, however the block ends.
template <class Action>
class ScopeExit {
 public:
  [[nodiscard]] explicit ScopeExit(Action action) : action_(std::move(action)) {}
  ~ScopeExit() { action_(); }
  ScopeExit(const ScopeExit&) = delete;
  ScopeExit& operator=(const ScopeExit&) = delete;

 private:
  Action action_;
};

}  // namespace scopelings
