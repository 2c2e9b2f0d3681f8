// Model tests for the hunt of step 1.
#include <gtest/gtest.h>

#include "given/resource.hpp"

namespace lifespan {
namespace {

TEST(MyNewResource, StartsClosed) {
  const Resource resource = new_resource();
  EXPECT_FALSE(resource.open);
}

TEST(MyNewResource, HasAnEmptyLog) {
  const Resource resource = new_resource();
  ASSERT_NE(resource.events, nullptr);
  EXPECT_TRUE(resource.events->empty());
}

TEST(MyNewResource, SharesItsLogWithNoOther) {
  const Resource first = new_resource();
  const Resource second = new_resource();
  EXPECT_NE(first.events, second.events);
}

}  // namespace
}  // namespace lifespan
