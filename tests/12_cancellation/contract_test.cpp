#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "harness/hooks.hpp"
#include "support/journal.hpp"
#include "support/replay.hpp"
#include "support/threads.hpp"
#include "worker.hpp"

namespace lifespan {
namespace {

using namespace support;

// Most jobs just write their number. These two take their time.
constexpr int until_released = 8;
constexpr int until_cancelled = 9;

class Cancellation : public testing::Test {
 protected:
  Cancellation() {
    worker.emplace([this](int job, const std::stop_token& token) { handle(job, token); },
                   [this] { note("clean-up"); });
  }

  void handle(int job, const std::stop_token& token) {
    note(std::to_string(job));
    if (job == until_released) {
      release.wait();
      note("done");
    } else if (job == until_cancelled) {
      Latch cancelled;
      const std::stop_callback on_stop(token, [&] { cancelled.open(); });
      cancelled.wait();
      note("cancelled");
    }
  }

  void note(const std::string& entry) {
    journal.add(std::this_thread::get_id() == test_thread ? entry + " on the caller" : entry);
  }

  Replay& wait_for(std::size_t entries) {
    return replay.act("the worker works", [&] { journal.wait_for(entries); });
  }

  const Watchdog watchdog;
  const std::thread::id test_thread = std::this_thread::get_id();
  Journal journal;
  Latch release;
  std::optional<Worker> worker;
  Replay replay{journal.state()};
};

TEST_F(Cancellation, JobsRunInOrderAndSubmitDoesNotWait) {
  replay.act("the worker is idle", settle);
  DO(worker->submit(until_released));
  wait_for(1);
  DO(worker->submit(0), worker->submit(-1)).expect("[8]");
  DO(release.open());
  wait_for(4).expect("[8, done, 0, -1]");
  DO(worker->submit(2), worker->submit(2));
  wait_for(6).expect("[8, done, 0, -1, 2, 2]");
  DO(worker->stop());
}

TEST_F(Cancellation, AWaitingWorkerStopsPromptly) {
  replay.act("the worker is idle", settle).expect("[]");
  DO(worker->stop()).expect("[clean-up]");
}

TEST_F(Cancellation, AStopJustBeforeTheWorkerSleepsIsNotLost) {
  DO(worker->submit(1));
  wait_for(1);
  settle();
  // Holds the worker after it has found nothing to do, and before it sleeps.
  const std::function<void()> hold = [this] { release.wait(); };
  harness::before_next_wait = &hold;
  DO(worker->submit(2), settle());
  harness::before_next_wait = nullptr;
  Task stopping([this] { worker->stop(); });
  replay.act("stop(), as it is about to sleep", settle);
  DO(release.open(), stopping.join());
  replay.check(journal.text().ends_with("clean-up]"), "the clean-up");
}

TEST_F(Cancellation, ItCleansUpOnce) {
  DO(worker->stop());
  DO(worker->stop());
  DO(worker->submit(1));
  DO(worker.reset()).expect("[clean-up]");
}

TEST_F(Cancellation, ARunningJobIsToldAndTheRestAreDropped) {
  DO(worker->submit(until_cancelled), worker->submit(1));
  wait_for(1);
  DO(worker->stop()).expect("[9, cancelled, clean-up]");
}

TEST_F(Cancellation, StopWaitsForTheRunningJob) {
  DO(worker->submit(until_released));
  wait_for(1);
  Task stopping([this] {
    worker->stop();
    journal.add("stop returns");
  });
  replay.act("a thread calls stop()", settle).expect("[8]");
  DO(release.open(), stopping.join()).expect("[8, done, clean-up, stop returns]");
}

TEST_F(Cancellation, TheDestructorJoinsBeforeAnythingIsDestroyed) {
  DO(worker.reset()).expect("[clean-up]");
  journal.clear();
  std::shared_ptr<void> held(nullptr, [this](void*) { journal.add("handle destroyed"); });
  worker.emplace(
      [this, held = std::move(held)](int job, const std::stop_token& token) { handle(job, token); },
      [this] { note("clean-up"); });
  replay.act("afresh: submit(until_cancelled)", [&] { worker->submit(until_cancelled); });
  wait_for(1);
  DO(worker.reset());
  replay.check(journal.text().starts_with("[9, cancelled"), "the job to end first");
}

// settle() tells ThreadSanitizer nothing, so only the worker's own lock can order these.
TEST_F(Cancellation, SubmitIsSafeFromAnyThread) {
  DO(worker->submit(until_released));
  wait_for(1);
  Task first([this] { worker->submit(1), release.wait(); });
  settle();
  Task second([this] { worker->submit(2); });
  DO(second.join(), release.open(), first.join());
  wait_for(4).expect("[8, done, 1, 2]");
  DO(worker->stop());
}

}  // namespace
}  // namespace lifespan
