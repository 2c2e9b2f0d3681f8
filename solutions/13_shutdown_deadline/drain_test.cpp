// Model tests for the hunt of step 13.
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

TEST(MyDrain, ClosesOnceAndThenRefuses) {
  ManualClock clock;
  int closes = 0;
  Drain drain(clock, [&] { ++closes; });
  drain.shut_down(5s);
  drain.shut_down(5s);
  EXPECT_EQ(closes, 1);
  EXPECT_EQ(drain.handle([](const std::stop_token&) { return Response{200, ""}; }).status, 503);
}

TEST(MyDrain, ClosesOnlyAfterACancelledRequestHasEnded) {
  const support::Watchdog watchdog;
  ManualClock clock;
  support::Latch finish;
  bool ended = false;
  Drain drain(clock, [&] { EXPECT_TRUE(ended); });
  const support::Task request([&] {
    drain.handle([&](const std::stop_token&) {
      finish.wait();
      ended = true;
      return Response{};
    });
  });
  support::settle();
  const support::Task shutdown([&] { EXPECT_EQ(drain.shut_down(0s), Shutdown::cancelled); });
  support::settle();
  finish.open();
}

}  // namespace
}  // namespace lifespan
