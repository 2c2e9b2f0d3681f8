#include <gtest/gtest.h>

#include "given/resource.hpp"
#include "support/replay.hpp"

namespace lifespan {
namespace {

using support::Replay;

// What stop() will do. It is written out here because step 3 comes later.
void close_by_hand(Resource& r) {
  r.open = false;
  r.events->push_back("close");
}

TEST(DuplicateStart, StartOpensAndRecordsIt) {
  Resource r = new_resource();
  Replay replay{r};
  DO(start(r)).expect("open [open]");
}

TEST(DuplicateStart, ASecondStartIsRefusedAndChangesNothing) {
  Resource r = new_resource();
  Replay replay{r};
  DO(start(r));
  DO(start(r)).throws<AlreadyOpen>().expect("open [open]");
  DO(start(r)).throws<AlreadyOpen>().expect("open [open]");
}

TEST(DuplicateStart, AClosedResourceStartsAgain) {
  Resource r = new_resource();
  Replay replay{r};
  DO(start(r));
  DO(close_by_hand(r));
  DO(start(r)).expect("open [open, close, open]");
  DO(start(r)).throws<AlreadyOpen>().expect("open [open, close, open]");
  DO(close_by_hand(r));
  DO(start(r)).expect("open [open, close, open, close, open]");
}

TEST(DuplicateStart, StartWritesToTheSameLog) {
  Resource r = new_resource();
  const auto log = r.events;
  Replay replay{r};
  DO(start(r)).check(r.events == log, "the same log, not a new one");
  DO(start(r)).throws<AlreadyOpen>().check(r.events == log, "the same log, not a new one");
}

TEST(DuplicateStart, TwoResourcesStartSeparately) {
  Resource a = new_resource();
  Resource b = new_resource();
  Replay replay{a, b};
  DO(start(a)).expect("open [open] | closed []");
  DO(start(b)).expect("open [open] | open [open]");
  DO(start(a)).throws<AlreadyOpen>().expect("open [open] | open [open]");
}

TEST(DuplicateStart, TheFlagDecidesAndNotTheLog) {
  Resource r = new_resource();
  Replay replay{r};
  DO(r.open = true);
  DO(start(r)).throws<AlreadyOpen>().expect("open []");
  DO(r.open = false, r.events->push_back("open"));
  DO(start(r)).expect("open [open, open]");
}

}  // namespace
}  // namespace lifespan
