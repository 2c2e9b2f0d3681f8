// Model tests for the hunt of step 15.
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

TEST(MyOutbox, AFailedOutboxInsertUndoesTheWithdrawal) {
  Database database;
  create_tables(database);
  database.execute("DROP TABLE outbox");
  EXPECT_THROW(withdraw(database, {"w1"}), DatabaseError);
  EXPECT_TRUE(database.execute("SELECT 1 FROM withdrawals").empty());
}

TEST(MyOutbox, AFailedEventStaysPending) {
  Database database;
  create_tables(database);
  Dispatcher dispatcher([](const std::string&) {});
  const Subscription broken = dispatcher.subscribe(
      money_withdrawn, "broken", [](const Event&) { throw std::runtime_error("down"); });
  withdraw(database, {"w1"});
  relay(database, dispatcher);
  EXPECT_EQ(pending_events(database).size(), 1U);
}

TEST(MyOutbox, EachKindOfNoticeIsSentOnce) {
  Database database;
  create_tables(database);
  int sent = 0;
  for (const char* kind : {"notice", "alert", "notice"})
    send_once(database, {"w1"}, kind, [&] { ++sent; });
  EXPECT_EQ(sent, 2);
}

}  // namespace
}  // namespace lifespan
