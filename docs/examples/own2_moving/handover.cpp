// The picture on step own2's page.
#include <gtest/gtest.h>

#include <cstdio>
#include <memory>
#include <utility>

#include "support/scratch_folder.hpp"

namespace handover {

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

void rotate() {
  File a(fopen("old.txt", "w"));
  {
    File b(fopen("new.txt", "w"));
    a = std::move(b);
  }
}

TEST(Example, AssignmentClosesWhatTheTargetOwned) {
  const support::ScratchFolder folder;
  rotate();
  EXPECT_TRUE(support::open_files_here().empty());
}

}  // namespace handover
