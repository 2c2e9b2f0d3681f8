// Model tests for the hunt of step own1.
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
  const SystemCalls calls;
  {
    const Descriptor file("a.txt", O_RDONLY);
    EXPECT_EQ(calls.open_files(), "[a.txt]");
  }
  EXPECT_EQ(calls.open_files(), "[]");
}

TEST(MyDescriptor, ClosesDescriptorZero) {
  const NoStandardInput no_input;
  const SystemCalls calls;
  { const Descriptor file(".", O_RDONLY); }
  EXPECT_EQ(calls.open_files(), "[]");
}

TEST(MyDescriptor, ReportsAFailedCloseAndDoesNotTryAgain) {
  SystemCalls calls;
  {
    Descriptor file(".", O_RDONLY);
    calls.fail(Call::close, EIO);
    EXPECT_THROW(file.close(), std::system_error);
  }
  EXPECT_EQ(calls.misuse(), "");
}

}  // namespace
}  // namespace lifespan
