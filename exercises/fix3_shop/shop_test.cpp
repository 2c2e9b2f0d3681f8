// Your own tests for fix3. They must pass on correct code and fail on the program as reported:
//   ./scopelings hunt fix3
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "given/shop.hpp"

namespace lifespan {
namespace {

struct FakeDatabases final : Databases {
  int connect(const std::string&) override { return *clients.insert(next++).first; }
  std::string ask(int, const std::string& question) override {
    return question == "version" ? "2" : "42";
  }
  void disconnect(int connection) noexcept override { clients.erase(connection); }

  std::set<int> clients;
  int next = 0;
};

TEST(MyShop, IsHealthy) {
  FakeDatabases databases;
  App app = create_shop(databases);
  EXPECT_EQ(app.handle("/health").body, "ok");
  EXPECT_TRUE(databases.clients.empty());
}

// TODO: add a test that shows what was reported.

}  // namespace
}  // namespace lifespan
