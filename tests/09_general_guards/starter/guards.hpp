// Step 9: general guards. Read docs/production/09_general_guards.md first.
//
// A guard runs its action once, when it is destroyed:
//   - ScopeExit always; ScopeFail only on failure; ScopeSuccess only otherwise. Failure means that
//     there are more uncaught exceptions than when the guard was made.
//   - After release(), it never runs.
//   - A move carries all of that over, and disarms the source. If the action cannot be moved
//     without throwing it is copied, and if that throws, the source stays armed.
//   - It can be neither copied nor assigned.
//   - If storing the action throws, ScopeExit and ScopeFail run it at once, and the exception
//     goes on.
//   - What a ScopeSuccess action throws leaves the destructor.
#pragma once

#include <exception>
#include <type_traits>
#include <utility>

namespace lifespan {

enum class When { always, on_failure, on_success };

// Given: use it as safely<F>(action). Moves from `action` only if that cannot throw. Otherwise a
// failed attempt to store it could leave nothing to run.
template <class F, class Action = std::decay_t<F>>
decltype(auto) safely(std::remove_reference_t<F>& action) {
  if constexpr (std::is_nothrow_constructible_v<Action, F>) {
    return std::forward<F>(action);
  } else {
    return action;
  }
}

template <class Action, When when>
class Guard {
 public:
  // TODO: store the action and run it at the right exits. Then see to moving and release().
  template <class F>
  requires std::is_constructible_v<Action, F>
  explicit Guard(F&& /*action*/) {}

  void release() noexcept {}
};

template <class Action>
struct [[nodiscard]] ScopeExit : Guard<Action, When::always> {
  using Guard<Action, When::always>::Guard;
};
template <class Action>
ScopeExit(Action) -> ScopeExit<Action>;

template <class Action>
struct [[nodiscard]] ScopeFail : Guard<Action, When::on_failure> {
  using Guard<Action, When::on_failure>::Guard;
};
template <class Action>
ScopeFail(Action) -> ScopeFail<Action>;

template <class Action>
struct [[nodiscard]] ScopeSuccess : Guard<Action, When::on_success> {
  using Guard<Action, When::on_success>::Guard;
};
template <class Action>
ScopeSuccess(Action) -> ScopeSuccess<Action>;

}  // namespace lifespan
