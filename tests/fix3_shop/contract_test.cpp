#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>

#include "given/http.hpp"
#include "given/server.hpp"
#include "given/shop.hpp"
#include "support/failures.hpp"
#include "support/replay.hpp"
#include "support/sequences.hpp"

namespace lifespan {
namespace {

using namespace support;

// The contract's clauses.
constexpr const char* starts =
    "At each start-up, and at no other time, the shop connects once to stock and once to prices, "
    "and asks each for its version.";
constexpr const char* fails =
    "If a version is not 2, start-up fails with std::runtime_error. Whatever the databases or "
    "serve() throw during start-up passes through unchanged.";
constexpr const char* answers =
    "GET /health always answers 200 and ok. While the shop runs, /stock answers 200 with what "
    "stock says to count, and /price with what prices says to price. At any other time those two "
    "answer 503.";
constexpr const char* ends =
    "When a run has ended, each connection that it made has been disconnected, once.";

struct FakeDatabases final : Databases {
  int connect(const std::string& name) override {
    if (failures != nullptr) failures->point("connecting to " + name);
    clients[connects] = name;
    return connects++;
  }

  std::string ask(int connection, const std::string& question) override {
    if (!clients.contains(connection)) return "no such connection";
    const std::string& name = clients[connection];
    if (question != "version") return question + " from " + name + news;
    if (failures != nullptr) failures->point("asking " + name + " for its version");
    return name == outdated ? other_version : "2";
  }

  void disconnect(int connection) noexcept override {
    if (clients.erase(connection) == 0) has_stale_disconnect = true;
  }

  std::string state() const {
    std::multiset<std::string> names;
    for (const auto& [id, name] : clients) names.insert(name);
    std::string list;
    for (const std::string& name : names) list.append(list.empty() ? "" : ", ").append(name);
    return "connected [" + list + ']';
  }

  std::map<int, std::string> clients;
  int connects = 0;
  bool has_stale_disconnect = false;
  std::string news;  // Ends each answer, so that a remembered one shows.
  std::string outdated;
  std::string other_version = "1";
  Failures* failures = nullptr;
};

struct Scene {
  void expect_response(const std::string& path, int status, const std::string& body = "") {
    Response response;
    replay.clause(answers)
        .act("GET " + path, [&] { response = client ? client->get(path) : app->handle(path); })
        .result(std::to_string(response.status) + ' ' + response.body)
        .check(response.status == status && (status != 200 || response.body == body),
               std::to_string(status) + ' ' + body,
               path + " answers " + std::to_string(response.status) + " \"" + response.body + '"');
  }

  Replay& try_to_start() {
    return replay.act("the shop starts", [&] { client.emplace(*app); });
  }

  void run_once() {
    const int before = databases.connects;
    replay.clause(starts);
    try_to_start().expect("connected [prices, stock]");
    expect_response("/health", 200, "ok");
    expect_response("/stock", 200, "count from stock");
    expect_response("/price", 200, "price from prices");
    databases.news = ", changed";
    expect_response("/stock", 200, "count from stock, changed");
    expect_response("/price", 200, "price from prices, changed");
    databases.news.clear();
    replay.clause(starts).check(databases.connects == before + 2, "two new connections",
                                "the run does not make just two connections");
    replay.clause(ends).act("the shop stops", [&] { client->close(); });
    client.reset();
    expect_stopped();
  }

  void run_with_outdated(const std::string& name) {
    databases.outdated = name;
    replay.clause(fails).remark(name + " has version " + databases.other_version, "");
    try_to_start().throws<std::runtime_error>();
    databases.outdated.clear();
    expect_stopped();
  }

  void expect_stopped() {
    replay.clause(ends).expect("connected []");
    expect_response("/stock", 503);
    expect_response("/price", 503);
    expect_no_stale_disconnect();
  }

  void end() {
    replay.clause(ends).act("the app is destroyed", [&] { app.reset(); }).expect("connected []");
    expect_no_stale_disconnect();
  }

  void expect_no_stale_disconnect() {
    replay.clause(ends).check(!databases.has_stale_disconnect, "one disconnect each",
                              "a connection that is not open is disconnected");
  }

  FakeDatabases databases;
  std::optional<App> app = create_shop(databases);
  std::optional<TestClient> client;
  std::function<std::string()> state = [this] { return databases.state(); };
  Replay replay{[this] { return state(); }};
};

class Shopping : public testing::Test, public Scene {};

TEST_F(Shopping, IsHealthy) {
  replay.when("the app has just been made");
  expect_response("/health", 200, "ok");
  expect_response("/stock", 503);
  replay.clause(starts).check(databases.connects == 0, "no connection yet",
                              "a connection is made before start-up");
}

TEST_F(Shopping, RestartsDoNotWearOutTheDatabases) {
  state = [this] { return std::to_string(databases.clients.size()) + " database clients"; };
  replay.clause(ends).when("the shop is restarted");
  try_to_start();
  const std::size_t at_first = databases.clients.size();
  for (int restart = 0; restart < 2; ++restart)
    replay.act("it is restarted", [&] { client.emplace(*app); });
  replay.check(databases.clients.size() == at_first, "as many as at first",
               "the number of clients changes");
}

TEST_F(Shopping, ServesAndStops) {
  replay.when("the shop runs and is stopped");
  run_once();
  end();
}

TEST_F(Shopping, RefusesTheWrongVersion) {
  replay.when("a database has the wrong version");
  for (const char* version : {"1", "3", "21", "12"}) {
    databases.other_version = version;
    run_with_outdated("stock");
    run_with_outdated("prices");
  }
  end();
}

TEST_F(Shopping, EndsCleanlyIfItCannotServe) {
  const HttpServer occupant([](const std::string&, const std::string&) { return Response{}; });
  replay.clause(fails).when("the port is taken, so that serve() throws");
  const auto failure_of = [&](const App& candidate) -> std::string {
    try {
      const Server server(candidate, {.port = occupant.port()});
      return "no exception";
    } catch (const std::exception& error) {
      return name_of(typeid(error)) + " \"" + error.what() + '"';
    }
  };
  const std::string expected = failure_of(App());
  std::string failure;
  replay.act("the shop starts", [&] { failure = failure_of(*app); }).result(failure);
  replay.check(failure == expected, "what serve() threw", "what serve() threw does not come out");
  expect_stopped();
  end();
}

TEST_F(Shopping, IgnoresAnotherShop) {
  FakeDatabases others;
  std::optional<TestClient> other;
  replay.clause(starts).when("another shop is running");
  replay.act("another shop starts", [&] { other.emplace(create_shop(others)); });
  expect_stopped();
  run_once();
  replay.check(others.clients.size() == 2, "the other shop to be connected still",
               "the other shop has lost a connection");
}

TEST(ShoppingSweep, FollowsTheModelThroughEverySequence) {
  every_sequence(2, [](Sequence& sequence) {
    Scene scene;
    scene.replay.when("one run follows another");
    while (sequence.goes_on()) {
      const int run = sequence.choose(3);
      run == 0 ? scene.run_once() : scene.run_with_outdated(run == 1 ? "stock" : "prices");
    }
    scene.end();
  });
}

TEST(ShoppingSweep, EndsCleanlyWhateverFails) {
  every_failure_point([](Failures& failures) {
    Scene scene;
    scene.databases.failures = &failures;
    scene.replay.clause(fails).when("the shop starts");
    scene.try_to_start().throws(failures.thrown());
    if (scene.client) scene.replay.act("the shop stops", [&] { scene.client.reset(); });
    scene.expect_stopped();
    scene.end();
  });
}

}  // namespace
}  // namespace lifespan
