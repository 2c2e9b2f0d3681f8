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

// Given. Moves from `action` only if that cannot throw, and otherwise has it copied. A move that
// failed half way could leave nothing to run.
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
  // A `try` in front of the colon also catches what a member's initialiser throws.
  template <class F>
  requires std::is_constructible_v<Action, F>
  explicit Guard(F&& action) try : action_(move_if_safe<F>(action)) {
  } catch (...) {
    // TODO 4: storing the action threw, so no destructor will run. Is the clean-up due?
    // The members are gone: use `action`, not `action_`. The closing brace rethrows.
  }

  // It promises not to throw only if moving the action cannot. Declaring it forbids copying and
  // assignment.
  Guard(Guard&& other) noexcept(std::is_nothrow_move_constructible_v<Action>)
      : action_(move_if_safe<Action>(other.action_)) {
    // TODO 3: this guard now has the action. What else must it take, and what must `other` lose?
  }

  // A destructor is noexcept unless it says otherwise. Only a ScopeSuccess's may throw.
  ~Guard() noexcept(when != When::on_success) {
    // TODO 1: call action_(), if this is an exit that this kind of guard is for.
  }

  void release() noexcept {
    // TODO 2
  }

 private:
  Action action_;
  // TODO: what else must a guard remember?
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
