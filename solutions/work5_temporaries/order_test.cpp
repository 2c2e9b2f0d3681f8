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

TEST(MyOrder, ATemporaryOrderHasThemToo) {
  std::string all;
  for (const std::string& item : fruit().items()) all += item;
  EXPECT_EQ(all, "applespears");
}

TEST(MyOrder, ANamedOrderLends) {
  const Order order = fruit();
  const auto& one = order.items();
  const auto& other = order.items();
  EXPECT_EQ(one.data(), other.data());
}

TEST(MyOrder, TheFirstItemLasts) {
  const auto& first = fruit().first_or("nothing");
  EXPECT_EQ(std::string(first), "apples");
}

TEST(MyOrder, ALabelHasBrackets) { EXPECT_EQ(label(fruit()), "[Parcel: apples]"); }

}  // namespace
}  // namespace lifespan
