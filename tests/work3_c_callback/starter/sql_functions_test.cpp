// Your own tests for step work3. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt work3
#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <string>

#include "given/calculator.hpp"

namespace lifespan {
namespace {

TEST(MyCalculator, SqlCallsTheFunction) {
  Calculator calculator;
  calculator.define("twice", [](std::int64_t x) { return 2 * x; });
  EXPECT_EQ(calculator.evaluate("SELECT twice(21)"), 42);
}

// TODO: nothing above is refused or throws. Make each of those happen, and then go on using the
// calculator. A leak or a second delete fails a test by itself.

}  // namespace
}  // namespace lifespan
