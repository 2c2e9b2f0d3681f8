// The given app does what FastAPI 0.136.3 does, case by case. It runs on the solutions.
#include <gtest/gtest.h>

#include <filesystem>
#include <iterator>
#include <stdexcept>

#include "given/app.hpp"
#include "given/server.hpp"
#include "support/trouble.hpp"

namespace lifespan {
namespace {

using support::Trouble;

constexpr const char* ready = R"({"ready":true})";

class LikeFastApi : public testing::Test {
 protected:
  static void expect_response(const Response& response, int status, const std::string& body) {
    EXPECT_EQ(response.status, status);
    EXPECT_EQ(response.body, body);
  }

  void expect_events(const EventLog& events) const { EXPECT_EQ(*resource.events, events); }

  void expect_one_cycle() const {
    expect_events({"open", "close"});
    EXPECT_FALSE(resource.open);
  }

  // A lifespan with `middle` between an unguarded start and stop.
  App app_around(const std::function<void(const Serve&)>& middle) {
    return App([this, middle](AppState&, const Serve& serve) {
      start(resource);
      middle(serve);
      stop(resource);
    });
  }

  Resource resource = new_resource();
};

TEST_F(LikeFastApi, ExerciseReturnsTheBody) {
  EXPECT_EQ(exercise(resource), ready);
  expect_one_cycle();
}

TEST_F(LikeFastApi, ExerciseWithFailThrows) {
  EXPECT_THROW(exercise(resource, true), std::runtime_error);
  expect_one_cycle();
}

TEST_F(LikeFastApi, AnAppThatNeverRunsOpensNothing) {
  const App app = create_app(resource);
  expect_events({});
}

TEST_F(LikeFastApi, ARequestWithNoLifespanIsAServerError) {
  App app = create_app(resource);
  expect_response(app.handle("/ready"), 500, "Internal Server Error");
  expect_events({});
  start(resource);
  expect_response(app.handle("/ready"), 500, "Internal Server Error");
}

TEST_F(LikeFastApi, TwoRequestsShareOneOpen) {
  TestClient client(create_app(resource));
  expect_response(client.get("/ready"), 200, ready);
  expect_response(client.get("/ready"), 200, ready);
  expect_events({"open"});
  client.close();
  expect_one_cycle();
}

TEST_F(LikeFastApi, AnUnknownPathIsNotFound) {
  expect_response(TestClient(create_app(resource)).get("/other"), 404, R"({"detail":"Not Found"})");
  expect_one_cycle();
}

TEST_F(LikeFastApi, APostIsNotAllowed) {
  Server server(create_app(resource));
  expect_response(http_request(server.port(), "POST", "/ready"), 405,
                  R"({"detail":"Method Not Allowed"})");
  server.close();
  expect_one_cycle();
}

TEST_F(LikeFastApi, ARequestAfterAStopIsAServerError) {
  TestClient client(create_app(resource));
  stop(resource);
  expect_response(client.get("/ready"), 500, "Internal Server Error");
  client.close();
  expect_one_cycle();
}

TEST_F(LikeFastApi, AClientOnAnOpenResourceThrows) {
  start(resource);
  EXPECT_THROW(TestClient{create_app(resource)}, AlreadyOpen);
  expect_events({"open"});
  EXPECT_TRUE(resource.open);
}

TEST_F(LikeFastApi, TwoClientsInTurnHaveTwoCycles) {
  TestClient(create_app(resource)).close();
  TestClient(create_app(resource)).close();
  expect_events({"open", "close", "open", "close"});
}

TEST_F(LikeFastApi, ASecondClientInsideTheFirstThrowsAndHarmsNothing) {
  TestClient first(create_app(resource));
  EXPECT_THROW(TestClient{create_app(resource)}, AlreadyOpen);
  expect_response(first.get("/ready"), 200, ready);
  first.close();
  expect_one_cycle();
}

TEST_F(LikeFastApi, AStopInsideTheScopeClosesOnce) {
  AppState state;
  lifespan_for(resource)(state, [this] { stop(resource); });
  expect_one_cycle();
}

TEST_F(LikeFastApi, TheClientsExceptionNeverEntersTheLifespan) {
  const auto fail_beside_a_client = [this] {
    const TestClient client(app_around([](const Serve& serve) { serve(); }));
    throw Trouble();
  };
  EXPECT_THROW(fail_beside_a_client(), Trouble);
  expect_one_cycle();
}

TEST_F(LikeFastApi, CloseRethrowsAShutdownFailureOnceAndTheDestructorNever) {
  const auto failing_app = [this] {
    return app_around([this](const Serve& serve) {
      serve();
      stop(resource);
      throw Trouble();
    });
  };
  TestClient client(failing_app());
  EXPECT_THROW(client.close(), Trouble);
  EXPECT_NO_THROW(client.close());
  expect_one_cycle();
  EXPECT_NO_THROW(TestClient{failing_app()});
}

TEST_F(LikeFastApi, ALifespanThatNeverServesIsReported) {
  try {
    const TestClient client(app_around([](const Serve&) {}));
    ADD_FAILURE() << "the client started";
  } catch (const std::logic_error& error) {
    EXPECT_STREQ(error.what(), "the lifespan returned without calling serve()");
  }
  expect_one_cycle();
}

TEST_F(LikeFastApi, APortInUseIsAnErrorAndTheResourceCloses) {
  const Server first{App()};
  EXPECT_THROW(Server(create_app(resource), {.port = first.port()}), std::runtime_error);
  expect_one_cycle();
}

TEST_F(LikeFastApi, FiveHundredCyclesLeaveNoDescriptorOpen) {
  const auto descriptors = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
  };
  const auto before = descriptors();
  for (int cycle = 0; cycle < 500; ++cycle) ASSERT_EQ(exercise(resource), ready);
  EXPECT_EQ(resource.events->size(), 1000U);
  EXPECT_EQ(descriptors(), before);
}

}  // namespace
}  // namespace lifespan
