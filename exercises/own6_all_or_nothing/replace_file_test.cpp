// Your own tests for step own6. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt own6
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

// TODO: nothing fails in the test above. SystemCalls can make a call fail, and files_here() lists
// what is left.

}  // namespace
}  // namespace lifespan
