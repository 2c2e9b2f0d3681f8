// Model tests for the hunt of step 8.
#include <gtest/gtest.h>

#include <stdexcept>

#include "given/app.hpp"

namespace lifespan {
namespace {

TEST(MyExercise, ReturnsTheBody) {
  Resource resource = new_resource();
  EXPECT_EQ(exercise(resource), R"({"ready":true})");
}

TEST(MyExercise, OpensAndClosesTheResource) {
  Resource resource = new_resource();
  exercise(resource);
  EXPECT_EQ(*resource.events, (EventLog{"open", "close"}));
}

TEST(MyExercise, ClosesAfterAFailure) {
  Resource resource = new_resource();
  EXPECT_THROW(exercise(resource, true), std::runtime_error);
  EXPECT_EQ(*resource.events, (EventLog{"open", "close"}));
}

}  // namespace
}  // namespace lifespan
