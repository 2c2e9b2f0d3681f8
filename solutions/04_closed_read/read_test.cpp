// Model tests for the hunt of step 4.
#include <gtest/gtest.h>

#include "given/resource.hpp"

namespace lifespan {
namespace {

TEST(MyRead, AnOpenResourceIsReady) {
  Resource resource = new_resource();
  start(resource);
  EXPECT_TRUE(read(resource).ready);
}

TEST(MyRead, RefusesBeforeTheStartAndAfterTheStop) {
  Resource resource = new_resource();
  EXPECT_THROW(read(resource), ResourceClosed);
  start(resource);
  stop(resource);
  EXPECT_THROW(read(resource), ResourceClosed);
}

TEST(MyRead, LeavesTheLogAlone) {
  Resource resource = new_resource();
  start(resource);
  read(resource);
  EXPECT_EQ(*resource.events, EventLog{"open"});
}

}  // namespace
}  // namespace lifespan
