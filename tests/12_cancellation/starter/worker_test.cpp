// Your own tests for step 12. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 12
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

// TODO: call stop(), and count things. tests/support/threads.hpp has Task and settle().

}  // namespace
}  // namespace lifespan
