// The picture on step work1's page.
#include <gtest/gtest.h>

#include <cstdio>
#include <memory>

#include "support/scratch_folder.hpp"

namespace early_return {

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

bool prepare() {
  File a(fopen("log", "w"));
  if (!a) return false;
  File b(fopen("out", "w"));
  if (!b) return false;
  File c(fopen("gone", "r"));
  if (!c) return false;
  return true;
}

TEST(Example, AnEarlyReturnClosesWhatWasOpened) {
  const support::ScratchFolder folder;
  EXPECT_FALSE(prepare());
  EXPECT_TRUE(support::open_files_here().empty());
}

}  // namespace early_return
