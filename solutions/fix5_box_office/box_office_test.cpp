// Model tests for the hunt of fix5.
#include <gtest/gtest.h>

#include "given/box_office.hpp"
#include "support/threads.hpp"

namespace lifespan {
namespace {

TEST(MyBoxOffice, TellsTheWaitingList) {
  const support::Watchdog watchdog;  // Fails the test if it would wait for ever.
  const auto office = make_box_office(2);
  int notices = 0;
  EXPECT_TRUE(office->book(0, "a"));
  office->when_free(0, [&] { ++notices; });
  EXPECT_TRUE(office->cancel(0));
  EXPECT_EQ(notices, 1);
}

TEST(MyBoxOffice, ANoticeCanBookTheSeat) {
  const support::Watchdog watchdog;
  const auto office = make_box_office(2);
  office->book(0, "a");
  office->when_free(0, [&] { office->book(0, "b"); });
  office->cancel(0);
  EXPECT_EQ(office->holder(0), "b");
}

}  // namespace
}  // namespace lifespan
