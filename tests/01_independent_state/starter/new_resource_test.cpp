// Your own tests for step 1. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 1
#include <gtest/gtest.h>

#include "given/resource.hpp"

namespace lifespan {
namespace {

TEST(MyNewResource, StartsClosed) {
  const Resource resource = new_resource();
  EXPECT_FALSE(resource.open);
}

// TODO: the test above says nothing about the log. Add tests that do.

}  // namespace
}  // namespace lifespan
