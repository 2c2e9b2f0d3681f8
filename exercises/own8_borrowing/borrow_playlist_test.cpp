// Your own tests for step own8. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt own8
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <string_view>

#include "borrow_playlist.hpp"

namespace lifespan {
namespace {

TEST(MyPlaylist, KeepsATitle) {
  Playlist list;
  list.add("Help");
  EXPECT_EQ(std::string_view(list.title(0)), "Help");
}

// TODO: a literal lives for ever, and a list of one never grows. Try owners that change.

}  // namespace
}  // namespace lifespan
