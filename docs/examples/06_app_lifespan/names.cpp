// The picture on step 6's page.
#include <gtest/gtest.h>

#include <mutex>

#include "support/journal.hpp"

namespace names {

using Guard = std::unique_lock<std::mutex>;

TEST(Example, AGuardWithNoNameDiesAtItsSemicolon) {
  std::mutex mutex;
  support::Journal work;
  {
    const Guard named{mutex};
    work.add("guarded");
  }
  {
    Guard{mutex};  // NOLINT(bugprone-unused-raii): this is the mistake.
    work.add("too late");
  }
  EXPECT_EQ(work.text(), "[guarded, too late]");
}

}  // namespace names
