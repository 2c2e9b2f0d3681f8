// Your own tests for step 11. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 11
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

// TODO: borrow again, move a lease, and close. tests/support/threads.hpp has Task and settle().

}  // namespace
}  // namespace lifespan
