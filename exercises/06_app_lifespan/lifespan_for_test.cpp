// Your own tests for step 6. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 6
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

// TODO: the test above looks only afterwards. Look from inside serve(), and let serve() go wrong.

}  // namespace
}  // namespace lifespan
