// Your own tests. They must pass on correct code and fail on its mutants.
#include <gtest/gtest.h>

#include <functional>

#include "given/resource.hpp"

namespace lifespan {

void run_logged(EventLog& log, const std::function<void()>& work);

TEST(MyRunLogged, OpensAndCloses) {
  EventLog log;
  run_logged(log, [] {});
  EXPECT_EQ(log, (EventLog{"open", "close"}));
}

// TODO: nothing throws in the test above.

}  // namespace lifespan
