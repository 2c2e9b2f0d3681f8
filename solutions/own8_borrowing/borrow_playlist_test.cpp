// Model tests for the hunt of step own8.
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

TEST(MyPlaylist, AddAcceptsALentTitle) {
  Playlist list;
  list.add("Help");
  for (int i = 0; i < 8; ++i) list.add(list.title(0));
  EXPECT_EQ(std::string_view(list.title(8)), "Help");
}

TEST(MyPlaylist, TakeFirstGivesTheTextAway) {
  Playlist list;
  list.add("Help");
  list.add("Rain");
  const auto first = list.take_first();
  const auto second = list.take_first();
  EXPECT_EQ(std::string_view(first), "Help");
  EXPECT_EQ(std::string_view(second), "Rain");
}

TEST(MyPlaylist, RepeatSurvivesTheListGrowing) {
  Playlist list;
  list.add("Help");
  list.add("Rain");
  list.repeat();
  ASSERT_EQ(list.size(), 4U);
  EXPECT_EQ(std::string_view(list.title(3)), "Rain");
}

}  // namespace
}  // namespace lifespan
