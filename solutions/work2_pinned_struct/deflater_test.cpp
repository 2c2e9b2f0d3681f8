#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "given/deflater.hpp"
#include "given/zlib_calls.hpp"

namespace lifespan {
namespace {

TEST(MyDeflater, ATextComesBack) {
  Deflater deflater;
  std::string packed = deflater.write("hello");
  packed += deflater.finish();
  EXPECT_EQ(unpacked(packed), "hello");
}

TEST(MyDeflater, ItMovesHalfWay) {
  Deflater first;
  std::string packed = first.write("hel");
  Deflater second(std::move(first));
  Deflater third;
  third = std::move(second);
  packed += third.write("lo");
  packed += third.finish();
  EXPECT_EQ(unpacked(packed), "hello");
}

TEST(MyDeflater, ThereIsNoLevelTen) { EXPECT_THROW(Deflater(10), DeflateError); }

}  // namespace
}  // namespace lifespan
