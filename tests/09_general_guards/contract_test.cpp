#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "guards.hpp"
#include "support/journal.hpp"
#include "support/replay.hpp"
#include "support/trouble.hpp"

namespace lifespan {
namespace {

using namespace support;

using Action = std::function<void()>;

// One guard of each kind, each of which writes its kind in the journal when it runs.
struct Guards {
  explicit Guards(Journal& journal)
      : on_success(journal.adder("success")),
        on_failure(journal.adder("fail")),
        on_exit(journal.adder("exit")) {}

  void release() {
    on_exit.release();
    on_failure.release();
    on_success.release();
  }

  ScopeSuccess<Action> on_success;
  ScopeFail<Action> on_failure;
  ScopeExit<Action> on_exit;
};

// Runs `action` inside a destructor, while another exception is in flight.
void during_unwinding(const Action& action) {
  struct Runner {
    const Action& action;
    ~Runner() { action(); }
  };
  try {
    const Runner runner{action};
    throw Trouble();
  } catch (const Trouble&) {
  }
}

// An action that cannot be stored while `fragile` is set. A move also spoils its source.
struct Brittle {
  Brittle(Journal& journal, const bool& fragile) : journal(&journal), fragile(&fragile) {}
  Brittle(const Brittle& other) : journal(other.journal), fragile(other.fragile) {
    if (*fragile) throw Trouble();
  }
  Brittle(Brittle&& other) noexcept(false) : journal(other.journal), fragile(other.fragile) {
    other.spoilt = true;
    if (*fragile) throw Trouble();
  }
  void operator()() const { journal->add(spoilt ? "a moved-from action" : "action"); }

  Journal* journal;
  const bool* fragile;
  bool spoilt = false;
};

class GeneralGuards : public testing::Test {
 protected:
  Journal journal;
  Replay replay{journal.state()};
};

TEST_F(GeneralGuards, ANormalExitRunsExitAndSuccess) {
  replay.act("}", [&] {
    const Guards guards(journal);
    replay.note("{ three guards").expect("[]");
  });
  replay.expect("[exit, success]");
}

TEST_F(GeneralGuards, AnExceptionRunsExitAndFail) {
  replay.act("{ three guards; throw 7; }", [&] {
    const Guards guards(journal);
    throw 7;
  });
  replay.throws<int>().expect("[exit, fail]");
}

TEST_F(GeneralGuards, AReleasedGuardNeverRuns) {
  DO(Guards(journal).release()).expect("[]");
  replay.act("{ three guards; release twice; throw; }", [&] {
    Guards guards(journal);
    guards.release();
    guards.release();
    throw Trouble();
  });
  replay.throws<Trouble>().expect("[]");
}

TEST_F(GeneralGuards, AGuardMadeDuringUnwindingJudgesItsOwnBlock) {
  replay.act("unwinding: { three guards }",
             [&] { during_unwinding([&] { const Guards guards(journal); }); });
  replay.expect("[exit, success]");
  replay.act("unwinding: { three guards; throw; }", [&] {
    during_unwinding([&] {
      try {
        const Guards guards(journal);
        throw 7;
      } catch (int) {
      }
    });
  });
  replay.expect("[exit, success, exit, fail]");
}

TEST_F(GeneralGuards, OnlyTheNewOwnerRunsAfterAMove) {
  replay.act("the new ones are destroyed", [&] {
    std::optional<Guards> first(std::in_place, journal);
    const Guards second(std::move(*first));
    replay.act("moved-from guards are destroyed", [&] { first.reset(); }).expect("[]");
  });
  replay.expect("[exit, success]");
}

TEST_F(GeneralGuards, MovingAReleasedGuardDoesNotArmIt) {
  replay.act("{ three guards; release; move }", [&] {
    Guards first(journal);
    first.release();
    const Guards second(std::move(first));
  });
  replay.expect("[]");
}

TEST_F(GeneralGuards, AMoveKeepsTheCountFromConstruction) {
  Guards first(journal);
  replay.act("guards are moved, and die, while unwinding",
             [&] { during_unwinding([&] { const Guards second(std::move(first)); }); });
  replay.expect("[exit, fail]");
}

TEST_F(GeneralGuards, FewerExceptionsThanAtTheStartIsNoFailure) {
  std::optional<Guards> guards;
  replay.act("unwinding: three guards are made",
             [&] { during_unwinding([&] { guards.emplace(journal); }); });
  replay.act("they are destroyed afterwards", [&] { guards.reset(); }).expect("[exit, success]");
}

TEST_F(GeneralGuards, IfStoringThrowsExitAndFailRunTheAction) {
  const bool fragile = true;
  const auto action = [&] { return Brittle(journal, fragile); };
  DO(const ScopeSuccess guard(action())).throws<Trouble>().expect("[]");
  DO(const ScopeExit guard(action())).throws<Trouble>().expect("[action]");
  DO(const ScopeFail guard(action())).throws<Trouble>().expect("[action, action]");
}

TEST_F(GeneralGuards, IfAMoveThrowsTheSourceStaysArmed) {
  bool fragile = false;
  replay.act("first is destroyed", [&] {
    ScopeExit first(Brittle(journal, fragile));
    fragile = true;
    DO(const auto second(std::move(first))).throws<Trouble>().expect("[]");
  });
  replay.expect("[action]");
}

TEST_F(GeneralGuards, ItKeepsItsOwnAction) {
  replay.act("a named action changes later", [&] {
    Action named = journal.adder("as given");
    const ScopeExit guard(named);
    replay.note("ScopeExit guard(named);").check(named != nullptr, "named not to be moved from");
    named = journal.adder("changed");
  });
  replay.expect("[as given]");
  replay.act("an action that can only be moved", [&] {
    ScopeExit first([to = std::make_unique<Journal*>(&journal)]() mutable { (*to)->add("moved"); });
    const auto second(std::move(first));
  });
  replay.expect("[as given, moved]");
}

TEST_F(GeneralGuards, ASuccessActionMayThrow) {
  const Action fail = [] { throw Trouble(); };
  DO(const ScopeSuccess guard(fail)).throws<Trouble>();
}

template <class G>
constexpr bool is_move_only = !std::is_copy_constructible_v<G> && !std::is_copy_assignable_v<G> &&
                              !std::is_move_assignable_v<G>;

TEST_F(GeneralGuards, ItCannotBeCopiedOrAssigned) {
  replay.note("the three types");
  replay.check(is_move_only<ScopeExit<Action>> && is_move_only<ScopeFail<Action>> &&
                   is_move_only<ScopeSuccess<Action>>,
               "no copying and no assignment");
}

}  // namespace
}  // namespace lifespan
