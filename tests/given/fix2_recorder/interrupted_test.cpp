// A habit of the solution. No learner is graded on it.
#include <gtest/gtest.h>

#include <cerrno>

#include "given/recorder.hpp"
#include "support/scratch_folder.hpp"
#include "support/system_calls.hpp"

namespace lifespan {
namespace {

TEST(RecorderHabits, AnInterruptedWriteIsTriedAgain) {
  const support::ScratchFolder folder;
  support::SystemCalls calls;
  calls.fail(support::Call::write, EINTR, 2);
  make_recorder()->record("wind", "12");
  EXPECT_EQ(support::text_of("wind.txt"), "12\n");
}

}  // namespace
}  // namespace lifespan
