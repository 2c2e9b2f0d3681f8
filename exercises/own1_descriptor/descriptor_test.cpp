// Your own tests for step own1. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt own1
#include <gtest/gtest.h>

#include <cerrno>
#include <system_error>

#include "descriptor.hpp"
#include "support/scratch_folder.hpp"
#include "support/system_calls.hpp"

namespace lifespan {
namespace {

using namespace support;

TEST(MyDescriptor, ClosesAtTheEndOfTheBlock) {
  const ScratchFolder folder;
  put_file("a.txt", "text");
  SystemCalls calls;
  {
    const Descriptor file("a.txt", O_RDONLY);
    EXPECT_EQ(calls.open_files(), "[a.txt]");
  }
  EXPECT_EQ(calls.open_files(), "[]");
}

// TODO: nothing unusual happens in the test above. tests/support/system_calls.hpp can make a call
// fail, free descriptor 0, and tell you what was closed twice.

}  // namespace
}  // namespace lifespan
