// Your own tests for fix5. They must pass on correct code and fail on the program as reported:
//   ./scopelings hunt fix5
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

// TODO: add a test that shows what was reported.

}  // namespace
}  // namespace lifespan
