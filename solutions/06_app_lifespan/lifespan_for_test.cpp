// Model tests for the hunt of step 6.
#include <gtest/gtest.h>

#include <stdexcept>

#include "given/app.hpp"

namespace lifespan {
namespace {

TEST(MyLifespan, OpensAndCloses) {
  Resource resource = new_resource();
  AppState state;
  const Serve serve = [] {};  // Runs while the app would be answering requests.
  lifespan_for(resource)(state, serve);
  EXPECT_EQ(*resource.events, (EventLog{"open", "close"}));
}

TEST(MyLifespan, ServesWithTheCallersResourceOpenAndAttached) {
  Resource resource = new_resource();
  AppState state;
  lifespan_for(resource)(state, [&] {
    EXPECT_TRUE(resource.open);
    EXPECT_EQ(&state.resource(), &resource);
  });
}

TEST(MyLifespan, ClosesAndPassesOnWhatServeThrows) {
  Resource resource = new_resource();
  AppState state;
  const Serve serve = [] { throw std::out_of_range("failed"); };
  EXPECT_THROW(lifespan_for(resource)(state, serve), std::out_of_range);
  EXPECT_FALSE(resource.open);
}

}  // namespace
}  // namespace lifespan
