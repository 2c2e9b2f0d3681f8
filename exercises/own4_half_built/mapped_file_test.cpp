// Your own tests for step own4. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt own4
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

// TODO: nothing fails in the test above. SystemCalls can make a call fail, and has open_files(),
// mapped_pages() and releases().

}  // namespace
}  // namespace lifespan
