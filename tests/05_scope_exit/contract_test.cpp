#include <gtest/gtest.h>

#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>

#include "scope.hpp"
#include "support/replay.hpp"
#include "support/trouble.hpp"

namespace lifespan {
namespace {

using support::Replay;

// Until Scope has both of these, the tests use a stand-in, so that they compile and can say so.
template <class S>
concept HasInterface = std::is_constructible_v<S, Resource&> && requires(S& s) {
  s.resource();
};

struct Unwritten {
  explicit Unwritten(Resource& resource) : resource_(resource) {
    ADD_FAILURE() << "Scope needs a public constructor that takes a Resource&,\n"
                     "a public destructor, and a public resource().";
  }
  Resource& resource() const { return resource_; }
  Resource& resource_;
};

using Guard = std::conditional_t<HasInterface<Scope>, Scope, Unwritten>;

TEST(ScopeExit, TheResourceIsOpenInsideAndClosedAfter) {
  Resource r = new_resource();
  Replay replay{r};
  replay.act("}", [&] {
    Guard scope(r);
    replay.note("{ Scope scope(r);").expect("open [open]");
  });
  replay.expect("closed [open, close]");
}

TEST(ScopeExit, ItHoldsTheResourceItself) {
  Resource r = new_resource();
  Replay replay{r};
  Guard scope(r);
  const Resource& held = scope.resource();
  replay.note("scope.resource()").check(&held == &r, "r itself, not a copy").expect("open [open]");
}

TEST(ScopeExit, AnExceptionClosesItAndPassesThrough) {
  Resource r = new_resource();
  Replay replay{r};
  replay.act("  throw Trouble(); }", [&] {
    Guard scope(r);
    replay.note("{ Scope scope(r);");
    throw support::Trouble();
  });
  replay.throws<support::Trouble>().expect("closed [open, close]");
  replay.act("{ Scope scope(r); throw 7; }", [&] {
    Guard scope(r);
    throw 7;
  });
  replay.throws<int>().expect("closed [open, close, open, close]");
}

TEST(ScopeExit, AFailedStartStopsNothing) {
  Resource r = new_resource();
  Replay replay{r};
  DO(start(r));
  replay.act("{ Scope scope(r); }", [&] { Guard scope(r); });
  replay.throws<AlreadyOpen>().expect("open [open]");
}

TEST(ScopeExit, AStopInsideTheScopeStillClosesOnce) {
  Resource r = new_resource();
  Replay replay{r};
  replay.act("}", [&] {
    Guard scope(r);
    stop(r);
    replay.note("{ Scope scope(r); stop(r);");
  });
  replay.expect("closed [open, close]");
}

TEST(ScopeExit, TwoScopesEachCloseTheirOwn) {
  Resource a = new_resource();
  Resource b = new_resource();
  Replay replay{a, b};
  replay.act("}", [&] {
    Guard outer(a);
    replay.act("  }", [&] {
      Guard inner(b);
      replay.note("{ Scope x(a); { Scope y(b);").expect("open [open] | open [open]");
      replay.check(&static_cast<const Resource&>(outer.resource()) == &a, "x to hold a");
    });
    replay.expect("open [open] | closed [open, close]");
  });
  replay.expect("closed [open, close] | closed [open, close]");
}

template <class S>
concept GivesResourceWhenConst = requires(const S& s) {
  { s.resource() } -> std::same_as<Resource&>;
};

TEST(ScopeExit, ItIsDeclaredAsTheContractSays) {
  if (std::is_convertible_v<Resource&, Scope>) {
    FAIL() << "A Resource converts to a Scope by itself: the constructor must be explicit.";
  }
  if (!GivesResourceWhenConst<Scope>) FAIL() << "Expected: Resource& resource() const";
}

TEST(ScopeExit, ItCannotBeCopied) {
  if (std::is_constructible_v<Scope, const Scope&> || std::is_constructible_v<Scope, Scope&>) {
    FAIL() << "Scope second(first); compiles, so two Scopes can own one resource.";
  }
  if (std::is_assignable_v<Scope&, const Scope&> || std::is_assignable_v<Scope&, Scope&>) {
    FAIL() << "second = first; compiles, so two Scopes can own one resource.";
  }
}

// Moving is optional, so these two are templates: they check only what the class allows.
template <class S>
void check_move_construction() {
  if constexpr (std::is_move_constructible_v<S> && !std::is_copy_constructible_v<S>) {
    Resource r = new_resource();
    Replay replay{r};
    replay.act("second is destroyed", [&] {
      std::optional<S> first(std::in_place, r);
      S second(std::move(*first));
      replay.note("Scope second(std::move(first));").expect("open [open]");
      replay.check(&second.resource() == &r, "second to hold r");
      replay.act("first is destroyed", [&] { first.reset(); }).expect("open [open]");
    });
    replay.expect("closed [open, close]");
  }
}

template <class S>
void check_move_assignment() {
  if constexpr (std::is_move_assignable_v<S> && !std::is_copy_assignable_v<S>) {
    Resource a = new_resource();
    Resource b = new_resource();
    Replay replay{a, b};
    replay.act("x is destroyed", [&] {
      S x(a);
      replay.act("y is destroyed", [&] {
        S y(b);
        replay.note("Scope x(a), y(b);");
        DO(x = std::move(y)).check(b.open && &x.resource() == &b, "x to hold b, still open");
      });
      replay.expect("closed [open, close] | open [open]");
    });
    replay.expect("closed [open, close] | closed [open, close]");
  }
}

TEST(ScopeExit, IfItMovesOnlyTheNewOwnerCloses) { check_move_construction<Guard>(); }

TEST(ScopeExit, IfItCanBeAssignedBothResourcesCloseOnce) { check_move_assignment<Guard>(); }

}  // namespace
}  // namespace lifespan
