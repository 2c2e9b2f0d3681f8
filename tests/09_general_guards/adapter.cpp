#include "adapter.hpp"

#include <type_traits>
#include <utility>

#include "guards.hpp"

namespace lifespan::adapter {
namespace {

// A guard may forbid `new`, so it sits in one of these.
template <class G>
struct Box {
  G guard;
};

// The casts are spelt out, as each call of std::move would be one more function to compile.
template <class G, class A>
struct Calls {
  static void* from_temporary(Script& script) { return new Box<G>{G(A(script))}; }
  static void* from_named(void* action) { return new Box<G>{G(*static_cast<A*>(action))}; }
  static void* move(void* box) {
    return new Box<G>{G(static_cast<G&&>(static_cast<Box<G>*>(box)->guard))};
  }
  static void release(void* box) { static_cast<Box<G>*>(box)->guard.release(); }
  static void destroy(void* box) { delete static_cast<Box<G>*>(box); }

  static consteval Operations operations() {
    Operations can{};
    if constexpr (std::is_constructible_v<G, A>) {
      can.from_temporary = from_temporary;
      can.destroy = destroy;
    }
    if constexpr (std::is_copy_constructible_v<A> && std::is_constructible_v<G, A&>)
      can.from_named = from_named;
    if constexpr (std::is_move_constructible_v<G>) can.move = move;
    if constexpr (requires(G & guard) { guard.release(); }) can.release = release;
    can.can_be_copied_or_assigned = std::is_copy_constructible_v<G> ||
                                    std::is_copy_assignable_v<G> || std::is_move_assignable_v<G>;
    return can;
  }
};

template <class G, class A>
constexpr Operations of = Calls<G, A>::operations();

}  // namespace

// Deduced from a named action, as `ScopeExit guard(named);` is.
const Operations with_action[3]{of<decltype(ScopeExit(std::declval<Action&>())), Action>,
                                of<decltype(ScopeFail(std::declval<Action&>())), Action>,
                                of<decltype(ScopeSuccess(std::declval<Action&>())), Action>};
const Operations with_brittle[3]{of<ScopeExit<Brittle>, Brittle>, of<ScopeFail<Brittle>, Brittle>,
                                 of<ScopeSuccess<Brittle>, Brittle>};
const Operations exit_with_move_only = of<ScopeExit<MoveOnly>, MoveOnly>;

}  // namespace lifespan::adapter
