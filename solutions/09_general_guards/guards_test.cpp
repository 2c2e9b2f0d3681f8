// Model tests for the hunt of step 9.
#include <gtest/gtest.h>

#include <utility>

#include "guards.hpp"

namespace lifespan {
namespace {

TEST(MyGuards, ScopeExitRunsAtTheEndOfTheBlock) {
  int runs = 0;
  {
    const ScopeExit guard([&] { ++runs; });
  }
  EXPECT_EQ(runs, 1);
}

TEST(MyGuards, AMoveCarriesTheArmedState) {
  int runs = 0;
  for (const bool released : {false, true}) {
    ScopeExit first([&] { ++runs; });
    if (released) first.release();
    const auto second(std::move(first));
  }
  EXPECT_EQ(runs, 1);
}

TEST(MyGuards, AnotherExceptionIsNotThisBlocksFailure) {
  struct Tidy {
    int& rollbacks;
    ~Tidy() {
      const ScopeFail guard([this] { ++rollbacks; });
    }
  };
  int rollbacks = 0;
  try {
    const Tidy tidy{rollbacks};
    throw 7;
  } catch (int) {
  }
  EXPECT_EQ(rollbacks, 0);
}

}  // namespace
}  // namespace lifespan
