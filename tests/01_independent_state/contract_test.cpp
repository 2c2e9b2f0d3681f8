#include <gtest/gtest.h>

#include <vector>

#include "given/resource.hpp"
#include "support/replay.hpp"

namespace lifespan {
namespace {

using support::Replay;

TEST(IndependentState, ANewResourceIsClosedWithAnEmptyLog) {
  Resource r;
  Replay replay{r};
  DO(r = new_resource()).expect("closed []");
}

TEST(IndependentState, TwoResourcesDoNotShareALog) {
  Resource a;
  Resource b;
  Replay replay{a, b};
  DO(a = new_resource(), b = new_resource()).expect("closed [] | closed []");
  DO(a.events->push_back("open")).expect("closed [open] | closed []");
  DO(b.events->push_back("close")).expect("closed [open] | closed [close]");
}

TEST(IndependentState, MakingAResourceLeavesAnEarlierOneAlone) {
  Resource a;
  Resource b;
  Replay replay{a, b};
  DO(a = new_resource()).check(a.events != nullptr, "a to have a log");
  DO(a.open = true, a.events->push_back("open"));
  DO(b = new_resource()).expect("open [open] | closed []");
}

TEST(IndependentState, AResourceInheritsNothingFromOneThatIsGone) {
  Resource r;
  Replay replay{r};
  DO(r = new_resource()).expect("closed []");
  DO(r.open = true, r.events->push_back("open"));
  DO(r = {}, r = new_resource()).expect("closed []");
}

TEST(IndependentState, ManyResourcesEachHaveTheirOwnLog) {
  std::vector<Resource> earlier;
  Resource r;
  Replay replay{r};
  replay.act("r = new_resource(), up to 300 times", [&] {
    for (r = new_resource(); earlier.size() < 300; r = new_resource()) {
      if (r.open || !r.events || !r.events->empty()) return;
      r.events->push_back("open");
      earlier.push_back(r);
    }
  });
  replay.expect("closed []");
}

}  // namespace
}  // namespace lifespan
