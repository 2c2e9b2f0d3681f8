#include <gtest/gtest.h>

#include "given/resource.hpp"
#include "support/replay.hpp"

namespace lifespan {
namespace {

using support::Replay;

TEST(ClosedRead, AnOpenResourceIsReady) {
  Resource r = new_resource();
  Readiness answer;
  Replay replay{r};
  DO(start(r));
  DO(answer = read(r)).check(answer.ready, "answer.ready to be true");
}

TEST(ClosedRead, AReadBeforeTheStartIsRefused) {
  Resource r = new_resource();
  Replay replay{r};
  DO(read(r)).throws<ResourceClosed>().expect("closed []");
  DO(read(r)).throws<ResourceClosed>().expect("closed []");
}

TEST(ClosedRead, AReadAfterTheStopIsRefused) {
  Resource r = new_resource();
  Replay replay{r};
  DO(start(r));
  DO(read(r));
  DO(stop(r));
  DO(read(r)).throws<ResourceClosed>().expect("closed [open, close]");
}

TEST(ClosedRead, ReadingChangesNothing) {
  Resource r = new_resource();
  const auto log = r.events;
  Replay replay{r};
  DO(start(r));
  DO(read(r)).expect("open [open]");
  DO(read(r)).expect("open [open]").check(r.events == log, "the same log, not a new one");
}

TEST(ClosedRead, ARestartedResourceIsReadyAgain) {
  Resource r = new_resource();
  Readiness answer;
  Replay replay{r};
  DO(start(r), read(r), stop(r));
  DO(read(r)).throws<ResourceClosed>();
  DO(start(r));
  DO(answer = read(r)).check(answer.ready, "answer.ready to be true");
  DO(answer = read(r)).check(answer.ready, "answer.ready to be true");
  replay.expect("open [open, close, open]");
}

TEST(ClosedRead, TwoResourcesAreReadSeparately) {
  Resource a = new_resource();
  Resource b = new_resource();
  Replay replay{a, b};
  DO(start(a));
  DO(read(a));
  DO(read(b)).throws<ResourceClosed>();
  DO(read(a)).expect("open [open] | closed []");
}

TEST(ClosedRead, TheFlagDecidesAndNotTheLog) {
  Resource r = new_resource();
  Readiness answer;
  Replay replay{r};
  DO(r.open = true);
  DO(answer = read(r)).check(answer.ready, "answer.ready to be true");
  DO(r.open = false, r.events->push_back("open"));
  DO(read(r)).throws<ResourceClosed>();
}

}  // namespace
}  // namespace lifespan
