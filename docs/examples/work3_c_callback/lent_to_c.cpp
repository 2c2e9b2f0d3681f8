// The picture on step work3's page.
#include <gtest/gtest.h>

#include <cstdio>

#include "support/scratch_folder.hpp"

namespace lent_to_c {

// Stands for a C library: it keeps one piece of user data, and destroys the one before.
void keep(void* data, void (*destroy)(void*)) {
  static void* kept = nullptr;
  if (kept != nullptr) destroy(kept);
  kept = data;
}

void end(void* data) {
  // Back to the type that it came from.
  auto* const file = static_cast<FILE*>(data);
  fclose(file);
}

void lend() {
  keep(fopen("old", "w"), end);
  keep(fopen("new", "w"), end);
  keep(nullptr, end);
}

TEST(Example, TheLibraryDecidesWhenUserDataDies) {
  const support::ScratchFolder folder;
  lend();
  EXPECT_TRUE(support::open_files_here().empty());
}

}  // namespace lent_to_c
