// Model tests for the hunt of step 11.
#include <gtest/gtest.h>

#include <memory>
#include <utility>

#include "given/pool.hpp"
#include "support/threads.hpp"

namespace lifespan {
namespace {

TEST(MyPool, LendsAWorkingConnection) {
  const support::Watchdog watchdog;  // Fails the test if it would wait for ever.
  Pool pool({std::make_shared<Database>()});
  const Lease lease = pool.acquire();
  EXPECT_EQ(lease.connection().execute("SELECT 1").size(), 1U);
}

TEST(MyPool, LendsEachConnectionOnceAndTakesItBack) {
  const support::Watchdog watchdog;
  Pool pool({std::make_shared<Database>(), std::make_shared<Database>()});
  for (int round = 0; round < 2; ++round) {
    const Lease first = pool.acquire();
    const Lease second = pool.acquire();
    EXPECT_NE(&first.connection(), &second.connection());
  }
}

TEST(MyPool, ClosingWakesAWaiter) {
  const support::Watchdog watchdog;
  Pool pool({});
  support::Task waiter([&] { const Lease lease = pool.acquire(); });
  support::settle();
  pool.close();
  EXPECT_THROW(waiter.join(), PoolClosed);
}

}  // namespace
}  // namespace lifespan
