#pragma once

#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

namespace lifespan {

// An empty optional is a disarmed guard.
template <class Action, bool on_failure, bool on_success>
class Guard {
 public:
  template <class F>
  requires std::is_constructible_v<Action, F>
  explicit Guard(F&& action) {
    try {
      if constexpr (std::is_lvalue_reference_v<F>) {
        action_.emplace(action);
      } else {
        action_.emplace(std::move_if_noexcept(action));
      }
    } catch (...) {
      if (on_failure) action();
      throw;
    }
  }

  Guard(Guard&& other) noexcept(std::is_nothrow_move_constructible_v<Action>)
      : baseline_(other.baseline_) {
    if (other.action_) action_.emplace(std::move_if_noexcept(*other.action_));
    other.release();
  }

  ~Guard() noexcept(on_failure) {
    if (action_ && (std::uncaught_exceptions() > baseline_ ? on_failure : on_success)) (*action_)();
  }

  void release() noexcept { action_.reset(); }

 private:
  std::optional<Action> action_;
  int baseline_ = std::uncaught_exceptions();
};

template <class Action>
struct [[nodiscard]] ScopeExit : Guard<Action, true, true> {
  using Guard<Action, true, true>::Guard;
};
template <class Action>
ScopeExit(Action) -> ScopeExit<Action>;

template <class Action>
struct [[nodiscard]] ScopeFail : Guard<Action, true, false> {
  using Guard<Action, true, false>::Guard;
};
template <class Action>
ScopeFail(Action) -> ScopeFail<Action>;

template <class Action>
struct [[nodiscard]] ScopeSuccess : Guard<Action, false, true> {
  using Guard<Action, false, true>::Guard;
};
template <class Action>
ScopeSuccess(Action) -> ScopeSuccess<Action>;

}  // namespace lifespan
