// The picture on step work4's page.
#include <gtest/gtest.h>

#include <cstdio>

#include "support/scratch_folder.hpp"

namespace first_use {

FILE* diary() {
  static FILE* f = fopen("diary", "w");
  return f;
}

TEST(Example, AStaticIsMadeOnceAndStays) {
  const support::ScratchFolder folder;
  FILE* const first = diary();
  EXPECT_EQ(diary(), first);
}

}  // namespace first_use
