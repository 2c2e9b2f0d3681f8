#include <gtest/gtest.h>

#include "given/resource.hpp"
#include "support/failures.hpp"
#include "support/replay.hpp"

namespace lifespan {

void run_logged(EventLog& log, const std::function<void()>& work);

namespace {

using namespace support;

TEST(RunLogged, TheWorkIsDoneBetweenOpenAndClose) {
  EventLog log;
  const auto work = [&] { log.emplace_back("work"); };
  Replay replay([&] { return Snapshot::of_log(log); });
  replay.clause(R"(It adds "open", calls work once, and then adds "close".)");
  replay.when("the work succeeds");
  DO(run_logged(log, work)).expect(show({"open", "work", "close"}));
}

// A sweep: the work throws each kind of exception in turn.
TEST(RunLogged, AnExceptionStillCloses) {
  every_failure_point([](Failures& failures) {
    EventLog log;
    const auto work = [&] { failures.point("the work"); };
    Replay replay([&] { return Snapshot::of_log(log); });
    replay.clause(R"(If work throws, "close" is still added, and the exception goes on.)");
    DO(run_logged(log, work)).throws(failures.thrown()).expect("[open, close]");
  });
}

}  // namespace
}  // namespace lifespan
