// Your own tests for step 15. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 15
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

#include "given/outbox.hpp"

namespace lifespan {
namespace {

TEST(MyOutbox, AWithdrawalLeavesAnEvent) {
  Database database;
  create_tables(database);
  withdraw(database, {"w1"});
  EXPECT_EQ(pending_events(database).size(), 1U);
}

// TODO: make an insert fail, make a handler fail, and send two kinds of e-mail for one event.

}  // namespace
}  // namespace lifespan
