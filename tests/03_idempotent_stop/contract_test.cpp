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
constexpr const char* closes =
    "If the resource is open, stop() closes it and appends \"close\" to its log.";
constexpr const char* ignores = "If the resource is closed, stop() does nothing.";

TEST(IdempotentStop, StopClosesAndRecordsIt) {
  Resource r = new_resource();
  const auto log = r.events;
  Replay replay{r};
  replay.clause(closes).when("stop() is called on an open resource");
  DO(start(r));
  DO(stop(r))
      .expect("closed [open, close]")
      .check(r.events == log, "the same log, not a new one", "the log is replaced by a new one");
}

TEST(IdempotentStop, ASecondStopChangesNothing) {
  Resource r = new_resource();
  const auto log = r.events;
  Replay replay{r};
  replay.clause(closes).when("stop() is called on an open resource");
  DO(start(r));
  DO(stop(r));
  replay.clause(ignores).when("stop() is called on a resource that is already closed");
  DO(stop(r)).expect("closed [open, close]");
  DO(stop(r))
      .expect("closed [open, close]")
      .check(r.events == log, "the same log, not a new one", "the log is replaced by a new one");
}

TEST(IdempotentStop, AStopBeforeAnyStartChangesNothing) {
  Resource r = new_resource();
  Replay replay{r};
  replay.clause(ignores).when("stop() is called on a resource that was never started");
  DO(stop(r)).expect("closed []");
}

TEST(IdempotentStop, EveryCycleClosesOnce) {
  Resource r = new_resource();
  Replay replay{r};
  replay.clause(closes).when("a resource is started and stopped a second time");
  DO(start(r), stop(r));
  DO(start(r), stop(r)).expect("closed [open, close, open, close]");
  replay.clause(ignores).when("stop() is called again after the second cycle");
  DO(stop(r)).expect("closed [open, close, open, close]");
  replay.clause(closes).when("a resource is started and stopped a third time");
  DO(start(r), stop(r)).expect("closed [open, close, open, close, open, close]");
}

TEST(IdempotentStop, TwoResourcesStopSeparately) {
  Resource a = new_resource();
  Resource b = new_resource();
  Replay replay{a, b};
  replay.clause(closes).when("one of two open resources is stopped");
  DO(start(a), start(b));
  DO(stop(a)).expect("closed [open, close] | open [open]");
  replay.when("the second of two resources is stopped");
  DO(stop(b)).expect("closed [open, close] | closed [open, close]");
}

TEST(IdempotentStop, TheFlagDecidesAndNotTheLog) {
  Resource r = new_resource();
  Replay replay{r};
  replay.clause(closes).when(
      "stop() is called on an open resource whose log does not end with \"open\"");
  DO(r.open = true);
  DO(stop(r)).expect("closed [close]");
  DO(r.open = true);
  DO(stop(r)).expect("closed [close, close]");
  replay.clause(ignores).when("stop() is called on a closed resource whose log ends with \"open\"");
  DO(r.events->push_back("open"));
  DO(stop(r)).expect("closed [close, close, open]");
}

TEST(IdempotentStop, ALongLogIsKeptWhole) {
  const Quiet quiet;
  Resource r = new_resource();
  Replay replay{[&] { return std::to_string(r.events->size()) + " events"; }};
  replay.clause(closes).when("a resource is started and stopped 300 times");
  replay.act("300 times: start(r), stop(r)", [&] {
    for (int cycle = 0; cycle < 300; ++cycle) start(r), stop(r);
  });
  replay.check(r.events->size() == 600, "600 events", "the log has the wrong number of events");
}

void stop_in_any_state(Arguments& arguments) {
  Resource r = new_resource();
  ResourceModel model = pick_state(arguments, r);
  Replay replay{r};
  replay.clause(model.open ? closes : ignores).when("stop() is called on " + model.in_brief());
  model.stop();
  DO(stop(r)).expect(model.snapshot());
}

TEST(IdempotentStop, EveryStateOfFlagAndLog) {
  also_during_unwinding([] { every_argument(stop_in_any_state); });
}

TEST(IdempotentStop, EverySequenceOfCalls) {
  every_sequence(4, [](Sequence& sequence) {
    Resource r = new_resource();
    const auto log = r.events;
    ResourceModel model;
    Replay replay{r};
    const auto call_stop = [&] {
      replay.clause(model.open ? closes : ignores).when("stop() is called on " + model.in_brief());
      DO(stop(r));
      model.stop();
    };
    const auto clear_log = [&] {
      DO(r.events->clear());
      model.events.clear();
    };
    const auto call_start = [&] {
      replay.when("start() is called on " + model.in_brief());
      DO(start(r));
      model.start();
    };
    while (sequence.goes_on()) {
      sequence.one_of({{"stop()", call_stop},
                       {"clearing the log", clear_log},
                       {"start()", !model.open, call_start}});
      replay.expect(model.snapshot())
          .check(r.events == log, "the same log, not a new one",
                 "the log is replaced by a new one");
    }
  });
}

}  // namespace
}  // namespace lifespan
