// Model tests for the hunt of step 14.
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

TEST(MyDispatcher, BothRunEvenIfTheFirstThrows) {
  Dispatcher dispatcher(ignore);
  std::string ran;
  const Subscription notice = dispatcher.subscribe(money_withdrawn, "notice", [&](const Event&) {
    ran += "notice ";
    throw std::runtime_error("the mail server is down");
  });
  const Subscription forecast =
      dispatcher.subscribe(money_withdrawn, "forecast", [&](const Event&) { ran += "forecast"; });
  EXPECT_THROW(dispatcher.publish({"w1"}), std::runtime_error);
  EXPECT_EQ(ran, "notice forecast");
}

}  // namespace
}  // namespace lifespan
