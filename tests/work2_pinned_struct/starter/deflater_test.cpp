// Your own tests for step work2. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt work2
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

// TODO: the Deflater above never moves, and is always finished. Try the other things that can
// happen to one. A leak fails a test by itself.

}  // namespace
}  // namespace lifespan
