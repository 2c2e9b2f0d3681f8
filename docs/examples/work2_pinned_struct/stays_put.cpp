// The picture on step work2's page.
#include <gtest/gtest.h>

#include <memory>
#include <utility>

namespace stays_put {

struct Pinned {
  const Pinned* self = this;
};
using Owner = std::unique_ptr<Pinned>;

bool hand_on() {
  Owner a(new Pinned);
  Owner b(new Pinned);
  b = std::move(a);
  return b->self == b.get();
}

TEST(Example, TheOwnerMovesAndTheStructStays) { EXPECT_TRUE(hand_on()); }

}  // namespace stays_put
