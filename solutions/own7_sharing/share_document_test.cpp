// Model tests for the hunt of step own7.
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

TEST(MySharing, ASaveOutlivesTheLastWindow) {
  Loop loop;
  int saves = 0;
  auto document = std::make_shared<Document>();
  save_later(loop, document, [&](Document&) { ++saves; });
  document.reset();
  loop.run_one();
  EXPECT_EQ(saves, 1);
}

TEST(MySharing, OnEditDoesNotKeepItAlive) {
  Loop loop;
  auto document = std::make_shared<Document>();
  const std::weak_ptr watched(document);
  save_on_edit(loop, document, [](Document&) {});
  document.reset();
  EXPECT_TRUE(watched.expired());
}

TEST(MySharing, ACheckMayCloseTheLastWindow) {
  Loop loop;
  auto document = std::make_shared<Document>();
  const std::weak_ptr watched(document);
  check_later(loop, document, [&](Document&) {
    document.reset();
    EXPECT_FALSE(watched.expired());
  });
  loop.run_one();
  EXPECT_TRUE(watched.expired());
}

}  // namespace
}  // namespace lifespan
