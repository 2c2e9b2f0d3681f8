#include <gtest/gtest.h>

#include "given/resource.hpp"
#include "support/arguments.hpp"
#include "support/quiet.hpp"
#include "support/replay.hpp"
#include "support/resource_model.hpp"
#include "support/sequences.hpp"
#include "support/unwinding.hpp"

namespace lifespan {
namespace {

using namespace support;

// The contract's clauses.
constexpr const char* opens =
    "On a closed resource, start() opens the resource, and appends \"open\" to the log that it "
    "already has.";
constexpr const char* refuses =
    "If the resource is open, start() throws AlreadyOpen and changes nothing.";
constexpr const char* restarts = "A resource that has been closed can start again.";

// What stop() will do. It is written out here because step 3 comes later.
void close_by_hand(Resource& r) {
  r.open = false;
  r.events->push_back("close");
}

TEST(DuplicateStart, StartOpensAndRecordsIt) {
  Resource r = new_resource();
  Replay replay{r};
  replay.clause(opens).when("start() is called on a closed resource");
  DO(start(r)).expect("open [open]");
}

TEST(DuplicateStart, ASecondStartIsRefusedAndChangesNothing) {
  Resource r = new_resource();
  Replay replay{r};
  DO(start(r));
  replay.clause(refuses).when("start() is called on an open resource");
  DO(start(r)).throws<AlreadyOpen>().expect("open [open]");
  DO(start(r)).throws<AlreadyOpen>().expect("open [open]");
}

TEST(DuplicateStart, AClosedResourceStartsAgain) {
  Resource r = new_resource();
  Replay replay{r};
  replay.clause(restarts).when("a resource is started again after a close");
  DO(start(r));
  DO(close_by_hand(r));
  DO(start(r)).expect("open [open, close, open]");
  replay.clause(refuses).when("start() is called on a resource that was restarted");
  DO(start(r)).throws<AlreadyOpen>().expect("open [open, close, open]");
  replay.clause(restarts).when("a resource is started a third time");
  DO(close_by_hand(r));
  DO(start(r)).expect("open [open, close, open, close, open]");
}

TEST(DuplicateStart, StartWritesToTheSameLog) {
  Resource r = new_resource();
  const auto log = r.events;
  Replay replay{r};
  replay.clause(opens).when("start() is called on a resource whose log someone else holds too");
  DO(start(r))
      .expect("open [open]")
      .check(r.events == log, "the same log, not a new one", "the log is replaced by a new one");
  replay.clause(refuses).when("start() is called on an open resource");
  DO(start(r)).throws<AlreadyOpen>().check(r.events == log, "the same log, not a new one",
                                           "the log is replaced by a new one");
}

TEST(DuplicateStart, TwoResourcesStartSeparately) {
  Resource a = new_resource();
  Resource b = new_resource();
  Replay replay{a, b};
  replay.clause(opens).when("start() is called on a closed resource");
  DO(start(a)).expect("open [open] | closed []");
  replay.when("a second resource is started while the first is open");
  DO(start(b)).expect("open [open] | open [open]");
  replay.clause(refuses).when("the first of two open resources is started again");
  DO(start(a)).throws<AlreadyOpen>().expect("open [open] | open [open]");
}

TEST(DuplicateStart, TheFlagDecidesAndNotTheLog) {
  Resource r = new_resource();
  Replay replay{r};
  replay.clause(refuses).when("start() is called on an open resource whose log is empty");
  DO(r.open = true);
  DO(start(r)).throws<AlreadyOpen>().expect("open []");
  replay.clause(opens).when("start() is called on a closed resource whose log ends with \"open\"");
  DO(r.open = false, r.events->push_back("open"));
  DO(start(r)).expect("open [open, open]");
}

TEST(DuplicateStart, ALongLogIsKeptWhole) {
  const Quiet quiet;
  Resource r = new_resource();
  Replay replay{[&] { return std::to_string(r.events->size()) + " events"; }};
  replay.clause(restarts).when("a resource is started and closed 300 times");
  replay.act("300 times: start(r), close_by_hand(r)", [&] {
    for (int cycle = 0; cycle < 300; ++cycle) start(r), close_by_hand(r);
  });
  replay.check(r.events->size() == 600, "600 events", "the log has the wrong number of events");
}

void start_in_any_state(Arguments& arguments) {
  Resource r = new_resource();
  ResourceModel model = pick_state(arguments, r);
  Replay replay{r};
  replay.clause(model.open ? refuses : opens).when("start() is called on " + model.in_brief());
  DO(start(r));
  if (model.open) {
    replay.throws<AlreadyOpen>();
  } else {
    model.start();
  }
  replay.expect(model.snapshot());
}

TEST(DuplicateStart, EveryStateOfFlagAndLog) {
  also_during_unwinding([] { every_argument(start_in_any_state); });
}

TEST(DuplicateStart, EverySequenceOfCalls) {
  every_sequence(4, [](Sequence& sequence) {
    Resource r = new_resource();
    const auto log = r.events;
    ResourceModel model;
    Replay replay{r};
    const auto call_start = [&] {
      replay.clause(model.open ? refuses : opens).when("start() is called on " + model.in_brief());
      DO(start(r));
      if (model.open) {
        replay.throws<AlreadyOpen>();
      } else {
        model.start();
      }
    };
    const auto close = [&] {
      DO(close_by_hand(r));
      model.open = false;
      model.events.emplace_back("close");
    };
    const auto clear_log = [&] {
      DO(r.events->clear());
      model.events.clear();
    };
    while (sequence.goes_on()) {
      sequence.one_of(
          {{"start()", call_start}, {"a close", close}, {"clearing the log", clear_log}});
      replay.expect(model.snapshot())
          .check(r.events == log, "the same log, not a new one",
                 "the log is replaced by a new one");
    }
  });
}

}  // namespace
}  // namespace lifespan
