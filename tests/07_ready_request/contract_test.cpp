#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "given/app.hpp"
#include "support/replay.hpp"

namespace lifespan {
namespace {

using support::Replay;

constexpr const char* ready = R"(200 {"ready":true})";
constexpr const char* server_error = "500 Internal Server Error";

// Adds the response to the replay, and compares it.
void expect_response(Replay& replay, const Response& response, const char* expected) {
  const std::string got = std::to_string(response.status) + ' ' + response.body;
  replay.result(got).check(got == expected, expected);
}

// A TestClient whose start, requests and end are rows of a replay.
class Client {
 public:
  Client(Replay& replay, Resource& resource) : replay_(replay) {
    replay.act("a client starts", [&] { client_.emplace(create_app(resource)); });
  }

  void expect_ready_gives(const char* expected) {
    Response response;
    replay_.act("GET /ready", [&] { response = client_->get("/ready"); });
    expect_response(replay_, response, expected);
  }

  Replay& close() {
    return replay_.act("it closes", [&] { client_->close(); });
  }

 private:
  Replay& replay_;
  std::optional<TestClient> client_;
};

TEST(ReadyRequest, MakingTheAppOpensNothing) {
  Resource r = new_resource();
  App app;
  Replay replay{r};
  DO(app = create_app(r)).expect("closed []");
}

TEST(ReadyRequest, AClientOpensTheResourceAndClosesIt) {
  Resource r = new_resource();
  Replay replay{r};
  Client client(replay, r);
  replay.expect("open [open]");
  client.close().expect("closed [open, close]");
}

TEST(ReadyRequest, EachRequestAnswersReady) {
  Resource r = new_resource();
  Replay replay{r};
  Client client(replay, r);
  client.expect_ready_gives(ready);
  client.expect_ready_gives(ready);
  replay.expect("open [open]");
  client.close().expect("closed [open, close]");
}

TEST(ReadyRequest, EachRequestReadsTheResourceAsItIsNow) {
  Resource r = new_resource();
  Replay replay{r};
  Client client(replay, r);
  client.expect_ready_gives(ready);
  DO(stop(r));
  client.expect_ready_gives(server_error);
  replay.expect("closed [open, close]");
  DO(start(r));
  client.expect_ready_gives(ready);
}

TEST(ReadyRequest, TheHandlerUsesTheAttachedResource) {
  Resource r = new_resource();
  App app = create_app(r);
  Response response;
  Replay replay{r};
  DO(start(r));
  replay.act("app.handle(), so no lifespan", [&] { response = app.handle("/ready"); });
  expect_response(replay, response, server_error);
}

TEST(ReadyRequest, AnOpenResourceIsRefusedAndLeftOpen) {
  Resource r = new_resource();
  Replay replay{r};
  DO(start(r));
  const Client client(replay, r);
  replay.throws<AlreadyOpen>().expect("open [open]");
}

TEST(ReadyRequest, TwoClientsInTurnEachHaveACycle) {
  Resource r = new_resource();
  Replay replay{r};
  for (int cycle = 0; cycle < 2; ++cycle) {
    Client client(replay, r);
    client.expect_ready_gives(ready);
    client.close();
  }
  replay.expect("closed [open, close, open, close]");
}

TEST(ReadyRequest, TwoAppsEachKeepTheirOwnResource) {
  Resource a = new_resource();
  Resource b = new_resource();
  Replay replay{a, b};
  Client of_a(replay, a);
  Client of_b(replay, b);
  replay.expect("open [open] | open [open]");
  of_a.expect_ready_gives(ready);
  DO(stop(a));
  of_a.expect_ready_gives(server_error);
  of_b.expect_ready_gives(ready);
}

}  // namespace
}  // namespace lifespan
