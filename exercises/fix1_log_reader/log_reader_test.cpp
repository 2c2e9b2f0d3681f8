// Your own tests for fix1. They must pass on correct code and fail on the program as reported:
//   ./scopelings hunt fix1
#include <gtest/gtest.h>

#include "given/log_reader.hpp"
#include "support/scratch_folder.hpp"

namespace lifespan {
namespace {

TEST(MyLogReader, SummarisesALog) {
  const support::ScratchFolder folder;
  support::put_file("app.log", "#log\nINFO up\nERROR no disk\n");
  const LogSummary summary = summarise_log("app.log");
  EXPECT_EQ(summary.entries, 2);
  EXPECT_EQ(summary.last_error, "no disk");
}

// TODO: add a test that shows what was reported.

}  // namespace
}  // namespace lifespan
