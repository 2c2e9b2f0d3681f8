// Model tests for the hunt of step own5.
#include <gtest/gtest.h>

#include <stdexcept>
#include <utility>

#include "buffer.hpp"

namespace lifespan {
namespace {

TEST(MyBuffer, ACopyHasTheSameValues) {
  Buffer original(2);
  original[1].value = 7;
  const Buffer copy(original);
  original[1].value = 8;
  EXPECT_EQ(copy[1].value, 7);
}

// While it lives, one step of a Cell throws, after `allowed` have succeeded.
class FailingCells {
 public:
  explicit FailingCells(int allowed) {
    Cell::before = [allowed](const char*) mutable {
      if (allowed-- == 0) throw std::runtime_error("no more cells");
    };
  }
  ~FailingCells() { Cell::before = nullptr; }
  FailingCells(const FailingCells&) = delete;
  FailingCells& operator=(const FailingCells&) = delete;
};

TEST(MyBuffer, AFailedAssignmentChangesNothing) {
  for (int allowed = 0; allowed < 6; ++allowed) {
    const Buffer source(2);
    Buffer target(2);
    target[0].value = 7;
    const FailingCells failing(allowed);
    try {
      target = source;
    } catch (const std::runtime_error&) {
      EXPECT_EQ(target[0].value, 7);
    }
  }
}

TEST(MyBuffer, AMoveLeavesItsSourceEmpty) {
  Buffer source(2);
  const Buffer taken(std::move(source));
  EXPECT_EQ(source.size(), 0U);  // NOLINT(bugprone-use-after-move): the contract promises it.
}

TEST(MyBuffer, MoveAssignmentDestroysTheOldCells) {
  const int before = Cell::alive;
  Buffer source(2);
  Buffer target(3);
  target = std::move(source);
  EXPECT_EQ(Cell::alive - before, 2);
}

}  // namespace
}  // namespace lifespan
