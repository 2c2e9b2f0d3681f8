// Your own tests for step 13. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 13
#include <gtest/gtest.h>

#include <chrono>
#include <stop_token>

#include "given/drain.hpp"
#include "support/threads.hpp"

namespace lifespan {
namespace {

using namespace std::chrono_literals;

TEST(MyDrain, AnIdleServerIsDrained) {
  const support::Watchdog watchdog;  // Fails the test if it would wait for ever.
  ManualClock clock;
  Drain drain(clock, [] {});
  EXPECT_EQ(drain.shut_down(5s), Shutdown::drained);
}

// TODO: count the closes, and keep a request in flight. See tests/support/threads.hpp.

}  // namespace
}  // namespace lifespan
