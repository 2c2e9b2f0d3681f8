// Model tests for the hunt of step 3.
#include <gtest/gtest.h>

#include "given/resource.hpp"

namespace lifespan {
namespace {

TEST(MyStop, ClosesTheResource) {
  Resource resource = new_resource();
  start(resource);
  stop(resource);
  EXPECT_FALSE(resource.open);
}

TEST(MyStop, RecordsOneCloseHoweverOftenItIsCalled) {
  Resource resource = new_resource();
  start(resource);
  stop(resource);
  stop(resource);
  EXPECT_EQ(*resource.events, (EventLog{"open", "close"}));
}

TEST(MyStop, ClosesAgainAfterARestart) {
  Resource resource = new_resource();
  start(resource);
  stop(resource);
  start(resource);
  stop(resource);
  EXPECT_FALSE(resource.open);
}

}  // namespace
}  // namespace lifespan
