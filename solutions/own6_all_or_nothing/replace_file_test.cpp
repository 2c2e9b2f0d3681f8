// Model tests for the hunt of step own6.
#include <gtest/gtest.h>

#include <cerrno>
#include <functional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include "given/replace_file.hpp"
#include "support/scratch_folder.hpp"
#include "support/system_calls.hpp"

namespace lifespan {
namespace {

using namespace support;

// Gives `text`, and then the empty string.
std::function<std::string()> just(std::string text) {
  return [text = std::move(text)]() mutable { return std::exchange(text, ""); };
}

TEST(MyReplaceFile, ReplacesTheFile) {
  const ScratchFolder folder;
  put_file("a.txt", "old");
  replace_file("a.txt", just("new"));
  EXPECT_EQ(text_of("a.txt"), "new");
}

TEST(MyReplaceFile, AFailedCallChangesNothing) {
  for (const Call call : {Call::open, Call::write, Call::fsync, Call::rename}) {
    const ScratchFolder folder;
    put_file("a.txt", "old");
    SystemCalls calls;
    calls.fail(call, EIO);
    const auto next = [text = std::string("new")]() mutable { return std::exchange(text, ""); };
    EXPECT_THROW(replace_file("a.txt", next), std::system_error);
    EXPECT_EQ(text_of("a.txt"), "old");
    EXPECT_EQ(files_here(), "[a.txt]");
  }
}

}  // namespace
}  // namespace lifespan
