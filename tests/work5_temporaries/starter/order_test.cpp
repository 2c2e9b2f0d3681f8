// Your own tests for step work5. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt work5
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "order.hpp"

namespace lifespan {
namespace {

Order fruit() { return Order(std::vector<std::string>{"apples", "pears"}); }

TEST(MyOrder, ANamedOrderHasItsItems) {
  const Order order = fruit();
  std::string all;
  for (const std::string& item : order.items()) all += item;
  EXPECT_EQ(all, "applespears");
}

// TODO: everything in that test has a name. Use temporaries, and read each result after its
// statement has ended. A read of dead memory fails a test by itself.

}  // namespace
}  // namespace lifespan
