#pragma once

#include <exception>
#include <type_traits>
#include <utility>

namespace lifespan {

enum class When { always, on_failure, on_success };

// Moves from `action` only if that cannot throw. Otherwise a failed attempt to store it could
// leave nothing to run.
template <class F, class Action = std::decay_t<F>>
decltype(auto) move_if_safe(std::remove_reference_t<F>& action) {
  if constexpr (std::is_nothrow_constructible_v<Action, F>) {
    return std::forward<F>(action);
  } else {
    return action;
  }
}

template <class Action, When when>
class Guard {
 public:
  // The handler of a constructor's try block rethrows by itself.
  template <class F>
  requires std::is_constructible_v<Action, F>
  explicit Guard(F&& action) try : action_(move_if_safe<F>(action)) {
  } catch (...) {
    if constexpr (when != When::on_success) action();
  }

  Guard(Guard&& other) noexcept(std::is_nothrow_move_constructible_v<Action>)
      : action_(move_if_safe<Action>(other.action_)),
        exceptions_(other.exceptions_),
        armed_(std::exchange(other.armed_, false)) {}

  ~Guard() noexcept(when != When::on_success) {
    const bool failed = std::uncaught_exceptions() > exceptions_;
    const bool due = when == When::always || failed == (when == When::on_failure);
    if (armed_ && due) action_();
  }

  void release() noexcept { armed_ = false; }

 private:
  Action action_;
  int exceptions_ = std::uncaught_exceptions();
  bool armed_ = true;
};

// A guard with no name dies at once. GCC warns of that only if the constructor is [[nodiscard]],
// and not inherited.
template <class Action>
struct [[nodiscard]] ScopeExit : Guard<Action, When::always> {
  template <class F>
  requires std::is_constructible_v<Action, F>
  [[nodiscard]] explicit ScopeExit(F&& action)
      : Guard<Action, When::always>(std::forward<F>(action)) {}
};
template <class Action>
ScopeExit(Action) -> ScopeExit<Action>;

template <class Action>
struct [[nodiscard]] ScopeFail : Guard<Action, When::on_failure> {
  template <class F>
  requires std::is_constructible_v<Action, F>
  [[nodiscard]] explicit ScopeFail(F&& action)
      : Guard<Action, When::on_failure>(std::forward<F>(action)) {}
};
template <class Action>
ScopeFail(Action) -> ScopeFail<Action>;

template <class Action>
struct [[nodiscard]] ScopeSuccess : Guard<Action, When::on_success> {
  template <class F>
  requires std::is_constructible_v<Action, F>
  [[nodiscard]] explicit ScopeSuccess(F&& action)
      : Guard<Action, When::on_success>(std::forward<F>(action)) {}
};
template <class Action>
ScopeSuccess(Action) -> ScopeSuccess<Action>;

}  // namespace lifespan
