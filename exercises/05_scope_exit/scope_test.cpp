// Your own tests for step 5. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 5
#include <gtest/gtest.h>

#include <stdexcept>
#include <type_traits>

#include "scope.hpp"

namespace lifespan {
namespace {

TEST(MyScope, OpensTheResource) {
  Resource resource = new_resource();
  const Scope scope(resource);
  EXPECT_TRUE(resource.open);
}

// TODO: the test above never looks after the Scope has gone. Add tests that do.

}  // namespace
}  // namespace lifespan
