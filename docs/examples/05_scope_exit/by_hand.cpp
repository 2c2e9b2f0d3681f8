// The picture on step 5's page.
#include <gtest/gtest.h>

#include <memory>

#include "given/resource.hpp"

namespace lifespan::by_hand {

using std::make_unique;

struct Oops {};

void work() { throw Oops(); }

void serve(Resource& resource) {
  start(resource);
  auto n = make_unique<int>();
  work();
  stop(resource);
}

TEST(Example, AThrowSkipsTheStopButNotTheDestructor) {
  Resource resource = new_resource();
  try {
    serve(resource);
  } catch (Oops&) {
    EXPECT_TRUE(resource.open);
  }
}

}  // namespace lifespan::by_hand
