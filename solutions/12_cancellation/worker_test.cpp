// Model tests for the hunt of step 12.
#include <gtest/gtest.h>

#include <stop_token>

#include "support/threads.hpp"
#include "worker.hpp"

namespace lifespan {
namespace {

TEST(MyWorker, RunsAJob) {
  const support::Watchdog watchdog;  // Fails the test if it would wait for ever.
  support::Latch done;
  int seen = 0;
  Worker worker(
      [&](int job, const std::stop_token&) {
        seen = job;
        done.open();
      },
      [] {});
  worker.submit(5);
  done.wait();
  EXPECT_EQ(seen, 5);
}

TEST(MyWorker, StopCancelsDropsTheRestAndCleansUpOnce) {
  const support::Watchdog watchdog;
  support::Latch begun;
  int jobs = 0;
  int clean_ups = 0;
  Worker worker(
      [&](int, const std::stop_token& token) {
        ++jobs;
        support::Latch cancelled;
        const std::stop_callback on_stop(token, [&] { cancelled.open(); });
        begun.open();
        cancelled.wait();
      },
      [&] { ++clean_ups; });
  worker.submit(1);
  worker.submit(2);
  begun.wait();
  worker.stop();
  worker.stop();
  EXPECT_EQ(jobs, 1);
  EXPECT_EQ(clean_ups, 1);
}

}  // namespace
}  // namespace lifespan
