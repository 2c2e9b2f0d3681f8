// Model tests for the hunt of fix1.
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

TEST(MyLogReader, LeavesAnEmptyLogClosed) {
  const support::ScratchFolder folder;
  support::put_file("app.log", "");
  EXPECT_EQ(summarise_log("app.log").entries, 0);
  EXPECT_TRUE(support::open_files_here().empty());
}

TEST(MyLogReader, LeavesABadLogClosed) {
  const support::ScratchFolder folder;
  support::put_file("app.log", "#log\nOOPS\n");
  EXPECT_THROW(summarise_log("app.log"), BadLog);
  EXPECT_TRUE(support::open_files_here().empty());
}

}  // namespace
}  // namespace lifespan
