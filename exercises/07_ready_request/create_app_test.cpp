// Your own tests for step 7. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 7
#include <gtest/gtest.h>

#include "given/app.hpp"

namespace lifespan {
namespace {

TEST(MyApp, AnswersReady) {
  Resource resource = new_resource();
  TestClient client(create_app(resource));
  EXPECT_EQ(client.get("/ready").body, R"({"ready":true})");
}

// TODO: one good response proves little. When should this app not say that it is ready?

}  // namespace
}  // namespace lifespan
