// Your own tests for step own2. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt own2
#include <gtest/gtest.h>

#include <fcntl.h>

#include <type_traits>
#include <utility>

#include "support/scratch_folder.hpp"
#include "support/system_calls.hpp"
#include "unique_fd.hpp"

namespace lifespan {
namespace {

using namespace support;

TEST(MyUniqueFd, AMoveHandsTheNumberOver) {
  const ScratchFolder folder;
  put_file("a.txt", "text");
  UniqueFd first(open("a.txt", O_RDONLY));
  const int number = first.get();
  const UniqueFd second(std::move(first));
  EXPECT_EQ(second.get(), number);
}

// TODO: the test above never assigns, and never looks at what was closed. Make a SystemCalls first,
// and ask it for open_files() and misuse() at the end.

}  // namespace
}  // namespace lifespan
