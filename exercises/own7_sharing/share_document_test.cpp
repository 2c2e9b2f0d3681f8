// Your own tests for step own7. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt own7
#include <gtest/gtest.h>

#include <memory>

#include "given/document.hpp"

namespace lifespan {
namespace {

TEST(MySharing, ASaveRunsLater) {
  Loop loop;
  int saves = 0;
  const auto document = std::make_shared<Document>();
  const Chore save = [&](Document&) { ++saves; };
  save_later(loop, document, save);
  loop.run_one();
  EXPECT_EQ(saves, 1);
}

// TODO: close the window with document.reset(), and watch the document through a weak_ptr.

}  // namespace
}  // namespace lifespan
