#include <gtest/gtest.h>

#include <functional>

#include "given/resource.hpp"

namespace lifespan {

void run_logged(EventLog& log, const std::function<void()>& work);

TEST(MyRunLogged, AnExceptionStillCloses) {
  EventLog log;
  EXPECT_THROW(run_logged(log, [] { throw 7; }), int);
  EXPECT_EQ(log, (EventLog{"open", "close"}));
}

}  // namespace lifespan
