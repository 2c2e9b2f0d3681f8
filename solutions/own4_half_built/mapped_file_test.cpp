// Model tests for the hunt of step own4.
#include <gtest/gtest.h>

#include <cerrno>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "mapped_file.hpp"
#include "support/scratch_folder.hpp"
#include "support/system_calls.hpp"

namespace lifespan {
namespace {

using namespace support;

void accept_anything(std::string_view /*text*/) {}

TEST(MyMappedFile, ShowsTheFile) {
  const ScratchFolder folder;
  put_file("a.txt", "hello");
  const MappedFile file("a.txt", accept_anything);
  EXPECT_EQ(file.text(), "hello");
}

TEST(MyMappedFile, AFailedFstatLeavesNothingOpen) {
  const ScratchFolder folder;
  put_file("a.txt", "hello");
  SystemCalls calls;
  calls.fail(Call::fstat, EIO);
  EXPECT_THROW(MappedFile("a.txt", [](std::string_view /*text*/) {}), std::system_error);
  EXPECT_EQ(calls.open_files(), "[]");
}

TEST(MyMappedFile, AFailedCheckUnmapsAndThenCloses) {
  const ScratchFolder folder;
  put_file("a.txt", "hello");
  const SystemCalls calls;
  const auto refuse = [](std::string_view /*text*/) { throw std::runtime_error("refused"); };
  EXPECT_THROW(MappedFile("a.txt", refuse), std::runtime_error);
  EXPECT_EQ(calls.releases(), (std::vector<std::string>{"munmap", "close"}));
}

}  // namespace
}  // namespace lifespan
