#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "session.hpp"

namespace lifespan {
namespace {

TEST(MySession, ItOpensServesAndCloses) {
  EventLog log;
  const std::string name = "pool";
  Session session = lifespan_of(log, name);
  EXPECT_TRUE(session.resume());
  EXPECT_FALSE(session.resume());
  EXPECT_EQ(log, (EventLog{"open pool", "flush pool", "close pool"}));
}

TEST(MySession, ItKeepsItsNameAndClosesWhenDropped) {
  EventLog log;
  {
    std::string name = "pool";
    Session session = lifespan_of(log, name);
    name = "other";
    session.resume();
  }
  EXPECT_EQ(log, (EventLog{"open pool", "close pool"}));
}

TEST(MySession, AssignmentClosesTheOldOne) {
  EventLog log;
  Session session = replica_lifespan(log, 1);
  session.resume();
  session = replica_lifespan(log, 2);
  EXPECT_EQ(log, (EventLog{"open replica 1", "close replica 1"}));
}

}  // namespace
}  // namespace lifespan
