// Your own tests for step 3. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 3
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

// TODO: the test above looks only at the flag, and stops only once. Add tests that see more.

}  // namespace
}  // namespace lifespan
