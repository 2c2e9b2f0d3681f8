// Your own tests for step 4. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 4
#include <gtest/gtest.h>

#include "given/resource.hpp"

namespace lifespan {
namespace {

TEST(MyRead, AnOpenResourceIsReady) {
  Resource resource = new_resource();
  start(resource);
  EXPECT_TRUE(read(resource).ready);
}

// TODO: a read() that only ever says "ready" passes the test above. Add tests that it would fail.

}  // namespace
}  // namespace lifespan
