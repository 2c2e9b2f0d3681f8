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

TEST(MyCalculator, ARefusedFunctionIsLetGo) {
  Calculator calculator;
  const auto token = std::make_shared<int>();
  EXPECT_THROW(calculator.define(std::string(256, 'f'), [token](std::int64_t x) { return x; }),
               DatabaseError);
  EXPECT_EQ(token.use_count(), 1);
}

TEST(MyCalculator, AnExceptionComesOutOnce) {
  struct Mine {};
  Calculator calculator;
  calculator.define("fail", [](std::int64_t) -> std::int64_t { throw Mine(); });
  EXPECT_THROW(calculator.evaluate("SELECT fail(1)"), Mine);
  EXPECT_THROW(calculator.evaluate("SELECT nonsense"), DatabaseError);
}

}  // namespace
}  // namespace lifespan
