// Your own tests for step work6. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt work6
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

// TODO: that coroutine runs to its end, and all that it was given stays as it was. Try it
// otherwise, and look at the log after the Session has gone.

}  // namespace
}  // namespace lifespan
