// Your own tests for step 9. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 9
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

// TODO: try the other two guards, release(), a move, and a guard inside a destructor.

}  // namespace
}  // namespace lifespan
