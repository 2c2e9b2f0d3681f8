// Your own tests for step work4. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt work4
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "given/log_file.hpp"

namespace lifespan {
namespace {

TEST(MyLogger, ALineIsWritten) {
  log_line("working");
  EXPECT_TRUE(log_contents().ends_with(": working\n"));
}

// TODO: that test sees only the time while main runs. Two Greeters have logged "hello" before it,
// and after_main lets you act after it: see given/log_file.hpp. An EXPECT is too late there, so
// fail with std::abort().

}  // namespace
}  // namespace lifespan
