// Your own tests for step own5. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt own5
#include <gtest/gtest.h>

#include <stdexcept>
#include <utility>

#include "buffer.hpp"

namespace lifespan {
namespace {

TEST(MyBuffer, ACopyHasTheSameValues) {
  Buffer original(2);
  original[1].value = 7;
  const Buffer copy(original);
  original[1].value = 8;
  EXPECT_EQ(copy[1].value, 7);
}

// TODO: try the assignments and the moves. Set Cell::before to make a cell throw.

}  // namespace
}  // namespace lifespan
