#include <gtest/gtest.h>

#include "given/resource.hpp"
#include "support/replay.hpp"

namespace lifespan {
namespace {

using support::Replay;

TEST(IdempotentStop, StopClosesAndRecordsIt) {
  Resource r = new_resource();
  const auto log = r.events;
  Replay replay{r};
  DO(start(r));
  DO(stop(r)).expect("closed [open, close]").check(r.events == log, "the same log, not a new one");
}

TEST(IdempotentStop, ASecondStopChangesNothing) {
  Resource r = new_resource();
  const auto log = r.events;
  Replay replay{r};
  DO(start(r));
  DO(stop(r));
  DO(stop(r)).expect("closed [open, close]");
  DO(stop(r)).expect("closed [open, close]").check(r.events == log, "the same log, not a new one");
}

TEST(IdempotentStop, AStopBeforeAnyStartChangesNothing) {
  Resource r = new_resource();
  Replay replay{r};
  DO(stop(r)).expect("closed []");
}

TEST(IdempotentStop, EveryCycleClosesOnce) {
  Resource r = new_resource();
  Replay replay{r};
  DO(start(r), stop(r));
  DO(start(r), stop(r)).expect("closed [open, close, open, close]");
  DO(stop(r)).expect("closed [open, close, open, close]");
  DO(start(r), stop(r)).expect("closed [open, close, open, close, open, close]");
}

TEST(IdempotentStop, TwoResourcesStopSeparately) {
  Resource a = new_resource();
  Resource b = new_resource();
  Replay replay{a, b};
  DO(start(a), start(b));
  DO(stop(a)).expect("closed [open, close] | open [open]");
  DO(stop(b)).expect("closed [open, close] | closed [open, close]");
}

TEST(IdempotentStop, TheFlagDecidesAndNotTheLog) {
  Resource r = new_resource();
  Replay replay{r};
  DO(r.open = true);
  DO(stop(r)).expect("closed [close]");
  DO(r.open = true);
  DO(stop(r)).expect("closed [close, close]");
  DO(r.events->push_back("open"));
  DO(stop(r)).expect("closed [close, close, open]");
}

}  // namespace
}  // namespace lifespan
