// Your own tests for fix6. They must pass on correct code and fail on the program as reported:
//   ./scopelings hunt fix6
#include <gtest/gtest.h>

#include <string>

#include "given/upgrader.hpp"

namespace lifespan {
namespace {

struct FakeSite final : Site {
  int version() const noexcept override { return current; }
  bool in_maintenance() const noexcept override { return maintenance; }
  void set_maintenance(bool on) noexcept override { maintenance = on; }
  void begin() override {}
  void commit(int new_version) override { current = new_version; }
  void roll_back() noexcept override {}
  void log(const std::string&) noexcept override {}

  int current = 1;
  bool maintenance = false;
};

TEST(MyUpgrade, BringsTheSiteUpToDate) {
  FakeSite site;
  EXPECT_EQ(upgrade(site, {{1, [] {}}, {2, [] {}}}), 1);
  EXPECT_EQ(site.version(), 2);
  EXPECT_FALSE(site.in_maintenance());
}

// TODO: add a test that shows what was reported.

}  // namespace
}  // namespace lifespan
