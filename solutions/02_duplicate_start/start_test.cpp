// Model tests for the hunt of step 2.
#include <gtest/gtest.h>

#include "given/resource.hpp"

namespace lifespan {
namespace {

TEST(MyStart, OpensTheResource) {
  Resource resource = new_resource();
  start(resource);
  EXPECT_TRUE(resource.open);
  EXPECT_EQ(*resource.events, EventLog{"open"});
}

TEST(MyStart, RefusesASecondStartAndChangesNothing) {
  Resource resource = new_resource();
  start(resource);
  EXPECT_THROW(start(resource), AlreadyOpen);
  EXPECT_TRUE(resource.open);
  EXPECT_EQ(*resource.events, EventLog{"open"});
}

TEST(MyStart, StartsAgainAfterAClose) {
  Resource resource = new_resource();
  start(resource);
  resource.open = false;
  EXPECT_NO_THROW(start(resource));
}

TEST(MyStart, KeepsResourcesApart) {
  Resource first = new_resource();
  Resource second = new_resource();
  start(first);
  EXPECT_NO_THROW(start(second));
}

}  // namespace
}  // namespace lifespan
