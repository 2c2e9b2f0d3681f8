// Your own tests for step 14. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 14
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

#include "given/dispatcher.hpp"

namespace lifespan {
namespace {

void ignore(const std::string& /*subscriber*/) {}

TEST(MyDispatcher, ASubscriberRuns) {
  Dispatcher dispatcher(ignore);
  std::string ran;
  const Subscription notice =
      dispatcher.subscribe(money_withdrawn, "notice", [&](const Event& event) { ran += event.id; });
  dispatcher.publish({"w1"});
  EXPECT_EQ(ran, "w1");
}

// TODO: all five backends in the story passed a test like that one. Add a second subscriber.

}  // namespace
}  // namespace lifespan
