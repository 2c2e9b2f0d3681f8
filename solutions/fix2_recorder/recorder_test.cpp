// Model tests for the hunt of fix2.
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

TEST(MyRecorder, KeepsManyChannelsApart) {
  const support::ScratchFolder folder;
  const auto recorder = make_recorder();
  for (int channel = 0; channel < 20; ++channel) recorder->record(std::to_string(channel), "first");
  recorder->record("0", "second");
  EXPECT_EQ(support::text_of("0.txt"), "first\nsecond\n");
}

}  // namespace
}  // namespace lifespan
