// Model tests for the hunt of step 7.
#include <gtest/gtest.h>

#include "given/app.hpp"

namespace lifespan {
namespace {

TEST(MyApp, AnswersReady) {
  Resource resource = new_resource();
  TestClient client(create_app(resource));
  EXPECT_EQ(client.get("/ready").body, R"({"ready":true})");
}

TEST(MyApp, StopsAnsweringReadyWhenTheResourceStops) {
  Resource resource = new_resource();
  TestClient client(create_app(resource));
  EXPECT_EQ(client.get("/ready").status, 200);
  stop(resource);
  EXPECT_EQ(client.get("/ready").status, 500);
}

TEST(MyApp, HasNoResourceUnlessItsLifespanRuns) {
  Resource resource = new_resource();
  start(resource);
  EXPECT_EQ(create_app(resource).handle("/ready").status, 500);
}

}  // namespace
}  // namespace lifespan
