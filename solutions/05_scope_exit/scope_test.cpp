// Model tests for the hunt of step 5.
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

TEST(MyScope, ClosesWhenAnExceptionLeavesTheBlock) {
  Resource resource = new_resource();
  const auto fail_inside = [&] {
    const Scope scope(resource);
    throw std::runtime_error("failed");
  };
  EXPECT_THROW(fail_inside(), std::runtime_error);
  EXPECT_FALSE(resource.open);
}

TEST(MyScope, CannotBeCopied) { EXPECT_FALSE(std::is_copy_constructible_v<Scope>); }

}  // namespace
}  // namespace lifespan
