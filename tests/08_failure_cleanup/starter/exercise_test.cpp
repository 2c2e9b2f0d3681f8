// Your own tests for step 8. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 8
#include <gtest/gtest.h>

#include <stdexcept>

#include "given/app.hpp"

namespace lifespan {
namespace {

TEST(MyExercise, ReturnsTheBody) {
  Resource resource = new_resource();
  EXPECT_EQ(exercise(resource), R"({"ready":true})");
}

// TODO: the test above never asks for a failure, and never looks at the resource. Add tests that
// do.

}  // namespace
}  // namespace lifespan
