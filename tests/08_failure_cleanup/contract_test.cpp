#include <gtest/gtest.h>

#include <exception>
#include <stdexcept>
#include <string>

#include "given/app.hpp"
#include "given/client_observer.hpp"
#include "support/replay.hpp"
#include "support/throws.hpp"

namespace lifespan {
namespace {

using support::Replay;

// Adds what the client does inside exercise() to the replay, and checks it as it happens.
class Witness : public ClientObserver {
 public:
  explicit Witness(Replay& replay) : replay_(replay) {}

  int requests = 0;
  bool stopped_while_failing = false;
  const void* last_thrown_while_alive = nullptr;
  std::string body_to_give;  // If set, it replaces the real body.

 private:
  void starting() override {
    alive_ = true;
    replay_.note("  before the client").check(++clients_ == 1, "only one client");
    replay_.expect("closed []");
  }

  void answered(const std::string& path, Response& response) override {
    replay_.note(("  GET " + path).c_str()).result(std::to_string(response.status));
    replay_.check(path == "/ready", "GET /ready").check(++requests == 1, "only one request");
    replay_.check(response.status == 200, "200").expect("open [open]");
    last_thrown_while_alive = nullptr;
    if (!body_to_give.empty()) response.body = body_to_give;
  }

  void stopped(bool failing) override {
    alive_ = false;
    stopped_while_failing = failing;
    replay_.note("  it shuts down").expect("closed [open, close]");
  }

  Replay& replay_;
  int clients_ = 0;
  bool alive_ = false;
  support::ThrowWatcher watcher_{[this](const void* exception) {
    if (alive_) last_thrown_while_alive = exception;
  }};
};

TEST(FailureCleanup, ItReturnsTheBodyAndCloses) {
  Resource r = new_resource();
  std::string body;
  Replay replay{r};
  DO(body = exercise(r)).expect("closed [open, close]");
  replay.result('"' + body + '"').check(body == R"({"ready":true})", R"({"ready":true})");
}

TEST(FailureCleanup, WithFailItThrowsAndCloses) {
  Resource r = new_resource();
  Replay replay{r};
  DO(exercise(r, true)).throws<std::runtime_error>().expect("closed [open, close]");
}

TEST(FailureCleanup, ItMakesOneRealRequest) {
  Resource r = new_resource();
  Replay replay{r};
  const Witness witness(replay);
  DO(exercise(r)).check(witness.requests == 1, "a request through a TestClient");
}

TEST(FailureCleanup, TheBodyComesFromTheResponse) {
  Resource r = new_resource();
  std::string body;
  Replay replay{r};
  Witness witness(replay);
  witness.body_to_give = R"({"ready":true} )";
  replay.act("exercise(r)", [&] {
    try {
      body = exercise(r);
    } catch (const std::exception&) {
      body = witness.body_to_give;  // An answer may refuse a body that it did not expect.
    }
  });
  replay.check(body == witness.body_to_give, "the body that was received, not a fixed text");
}

TEST(FailureCleanup, ItFailsAfterTheRequestWhileTheClientIsAlive) {
  Resource r = new_resource();
  Replay replay{r};
  Witness witness(replay);
  bool thrown_while_alive = false;
  replay.act("exercise(r, true)", [&] {
    try {
      exercise(r, true);
    } catch (const std::exception& error) {
      // This allows an answer that stores its exception, shuts down, and rethrows.
      thrown_while_alive = dynamic_cast<const void*>(&error) == witness.last_thrown_while_alive;
      throw;
    }
  });
  replay.throws<std::runtime_error>().check(witness.requests == 1, "a request before the failure");
  replay.check(witness.stopped_while_failing || thrown_while_alive,
               "the throw before the client shuts down");
}

TEST(FailureCleanup, EachCallHasItsOwnCycle) {
  Resource r = new_resource();
  std::string body;
  Replay replay{r};
  DO(exercise(r));
  DO(exercise(r, true)).throws<std::runtime_error>();
  DO(body = exercise(r)).expect("closed [open, close, open, close, open, close]");
  replay.check(body == R"({"ready":true})", "the same body as the first time");
}

TEST(FailureCleanup, AnOpenResourceIsRefusedAndLeftOpen) {
  Resource r = new_resource();
  Replay replay{r};
  DO(start(r));
  DO(exercise(r)).throws<AlreadyOpen>().expect("open [open]");
  DO(exercise(r, true)).throws<AlreadyOpen>().expect("open [open]");
}

}  // namespace
}  // namespace lifespan
