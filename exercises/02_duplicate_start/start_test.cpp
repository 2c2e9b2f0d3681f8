// Your own tests for step 2. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 2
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

// TODO: the test above starts one resource, once. What else does the contract promise?

}  // namespace
}  // namespace lifespan
