// Model tests for the hunt of step own2.
#include <gtest/gtest.h>

#include <fcntl.h>

#include <type_traits>
#include <utility>

#include "support/checks.hpp"
#include "support/kernel.hpp"
#include "unique_fd.hpp"

namespace lifespan {
namespace {

using namespace support;

UniqueFd open_something() { return UniqueFd(open(".", O_RDONLY)); }

TEST(MyUniqueFd, AMoveHandsTheNumberOver) {
  UniqueFd first = open_something();
  const int number = first.get();
  const UniqueFd second(std::move(first));
  EXPECT_EQ(second.get(), number);
}

TEST(MyUniqueFd, AfterMovesEachDescriptorClosesOnce) { check_owner(open_something); }

TEST(MyUniqueFd, SurvivesAMoveToItself) {
  UniqueFd owner = open_something();
  UniqueFd& same = owner;
  owner = std::move(same);
  EXPECT_NE(file_behind(owner.get()), "");
}

}  // namespace
}  // namespace lifespan
