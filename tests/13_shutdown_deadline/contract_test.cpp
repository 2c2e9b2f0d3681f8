#include <gtest/gtest.h>

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>

#include "given/drain.hpp"
#include "given/http.hpp"
#include "support/journal.hpp"
#include "support/replay.hpp"
#include "support/threads.hpp"

namespace lifespan {
namespace {

using namespace support;

using namespace std::chrono_literals;

class ShutdownDeadline : public testing::Test {
 protected:
  // Runs until `finish` opens. It notes a cancellation, but takes its time over that too.
  Request slow(Latch& finish) {
    return [this, &finish](const std::stop_token& token) {
      const std::stop_callback on_stop(token, journal.adder("cancel"));
      journal.add("begin");
      finish.wait();
      journal.add("end");
      return Response{200, token.stop_requested() ? "cut short" : "complete"};
    };
  }

  Request quick() {
    return [this](const std::stop_token&) {
      journal.add("quick");
      return Response{201, "made"};
    };
  }

  void shut_down() {
    journal.add(drain.shut_down(5s) == Shutdown::drained ? "drained" : "cancelled");
  }

  void begin_shutdown() {
    shutdown.emplace([this] { shut_down(); });
    replay.act("a thread calls shut_down(5s)", settle);
  }

  Replay& pass(const char* label, Duration time) {
    return replay.act(label, [&] { clock.advance(time), settle(); });
  }

  Replay& wait_for(const char* label, std::size_t entries) {
    return replay.act(label, [&] { journal.wait_for(entries); });
  }

  Journal journal;
  ManualClock clock;
  Drain drain{clock, journal.adder("close")};
  Latch finish;
  Response response;
  std::optional<Task> shutdown;
  Replay replay{journal.state()};
};

TEST_F(ShutdownDeadline, WithNothingInFlightItClosesAtOnce) {
  const Watchdog watchdog;
  DO(response = drain.handle(quick()));
  replay.check(response.status == 201 && response.body == "made", "the request's own response");
  DO(shut_down()).expect("[quick, close, drained]");
}

TEST_F(ShutdownDeadline, AnIdleServerNeedsNoGrace) {
  const Watchdog watchdog;
  Shutdown outcome{};
  DO(outcome = drain.shut_down(0s))
      .expect("[close]")
      .check(outcome == Shutdown::drained, "drained");
}

TEST_F(ShutdownDeadline, ItClosesOnceAndThenRefuses) {
  const Watchdog watchdog;
  DO(shut_down());
  DO(shut_down()).expect("[close, drained, drained]");
  DO(response = drain.handle(quick())).check(response.status == 503, "status 503");
  replay.expect("[close, drained, drained]");
}

TEST_F(ShutdownDeadline, ItRefusesNewRequestsWhileOldOnesFinish) {
  const Watchdog watchdog;
  Task request([this] { drain.handle(slow(finish)); });
  wait_for("a slow request", 1);
  begin_shutdown();
  DO(response = drain.handle(quick())).check(response.status == 503, "status 503");
  pass("4.999 s pass", 4999ms).expect("[begin]");
  DO(finish.open(), shutdown->join()).expect("[begin, end, close, drained]");
}

TEST_F(ShutdownDeadline, ItWaitsForEveryRequest) {
  const Watchdog watchdog;
  Latch finish_second;
  Task first([this] { drain.handle(slow(finish)); });
  Task second([&] { drain.handle(slow(finish_second)); });
  wait_for("two slow requests", 2);
  begin_shutdown();
  pass("3 s pass", 3s);
  DO(finish.open(), first.join(), settle()).expect("[begin, begin, end]");
  pass("2 s more pass", 2s);
  wait_for("the deadline", 4).expect("[begin, begin, end, cancel]");
  DO(finish_second.open(), shutdown->join());
}

TEST_F(ShutdownDeadline, AtTheDeadlineItCancelsAndStillClosesLast) {
  const Watchdog watchdog;
  Task request([this] { drain.handle(slow(finish)); });
  wait_for("a slow request", 1);
  begin_shutdown();
  pass("5 s pass", 5s);
  wait_for("the deadline", 2);
  pass("an hour passes", 1h).expect("[begin, cancel]");
  DO(drain.wake_spuriously(), settle()).expect("[begin, cancel]");
  DO(finish.open(), shutdown->join()).expect("[begin, cancel, end, close, cancelled]");
  DO(shut_down()).expect("[begin, cancel, end, close, cancelled, cancelled]");
}

TEST_F(ShutdownDeadline, ARequestThatThrowsIsNoLongerInFlight) {
  const Watchdog watchdog;
  const Request failing = [](const std::stop_token&) -> Response { throw 7; };
  DO(drain.handle(failing)).throws<int>();
  DO(shut_down()).expect("[close, drained]");
}

TEST_F(ShutdownDeadline, ARealSlowRequestGetsItsAnswerBeforeTheClose) {
  const Watchdog watchdog(2s);
  const HttpServer server([this](const std::string&, const std::string& path) {
    return drain.handle(path == "/slow" ? slow(finish) : quick());
  });
  Response late;
  Task client([&] { response = http_request(server.port(), "GET", "/slow"); });
  wait_for("GET /slow", 1);
  begin_shutdown();
  replay.act("GET /quick", [&] { late = http_request(server.port(), "GET", "/quick"); });
  replay.result(std::to_string(late.status)).check(late.status == 503, "503");
  pass("5 s pass", 5s);
  wait_for("the deadline", 2);
  DO(finish.open(), client.join(), shutdown->join());
  replay.expect("[begin, cancel, end, close, cancelled]");
  replay.result(response.body).check(response.body == "cut short", "cut short");
}

}  // namespace
}  // namespace lifespan
