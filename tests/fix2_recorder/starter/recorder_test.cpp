// Your own tests for fix2. They must pass on correct code and fail on the program as reported:
//   ./scopelings hunt fix2
#include <gtest/gtest.h>

#include <string>

#include "given/recorder.hpp"
#include "support/scratch_folder.hpp"

namespace lifespan {
namespace {

TEST(MyRecorder, RecordsTwoChannels) {
  const support::ScratchFolder folder;
  const auto recorder = make_recorder();
  recorder->record("wind", "12");
  recorder->record("rain", "0");
  recorder->record("wind", "14");
  EXPECT_EQ(support::text_of("wind.txt"), "12\n14\n");
  EXPECT_EQ(support::text_of("rain.txt"), "0\n");
}

// TODO: add a test that shows what was reported.

}  // namespace
}  // namespace lifespan
