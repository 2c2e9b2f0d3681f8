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

TEST(MyLogger, BothGreetersWereHeard) {
  EXPECT_TRUE(
      log_contents().starts_with("warehouse-inventory-service #1: hello\n"
                                 "warehouse-inventory-service #2: hello\n"));
}

TEST(MyLogger, AStragglerIsHeard) {
  after_main = [] {
    log_line("goodbye");
    if (!log_misuse().empty()) std::abort();
  };
}

}  // namespace
}  // namespace lifespan
