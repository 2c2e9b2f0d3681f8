#include "support/threads.hpp"

#include <dirent.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <condition_variable>
#include <ctime>
#include <fstream>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "harness/report.hpp"

namespace support {
namespace {

using namespace std::chrono_literals;

// If every other thread is asleep, a text that changes whenever one of them has run.
std::optional<std::string> others_asleep() {
  const std::unique_ptr<DIR, int (*)(DIR*)> tasks(opendir("/proc/self/task"), closedir);
  std::string switches;
  while (const dirent* const task = readdir(tasks.get())) {
    const std::string id = task->d_name;
    if (id.starts_with('.') || id == std::to_string(gettid())) continue;
    switches += id;
    std::ifstream status("/proc/self/task/" + id + "/status");
    for (std::string line; std::getline(status, line);) {
      if (line.starts_with("State:") && !line.ends_with("(sleeping)")) return std::nullopt;
      if (line.find("ctxt_switches") != std::string::npos) switches += line;
    }
  }
  return switches;
}

// Threads are looked at one by one, so it takes two equal looks to know that all slept at once.
bool all_others_wait() {
  const std::optional<std::string> first = others_asleep();
  return first && first == others_asleep();
}

std::chrono::nanoseconds cpu_time(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::chrono::nanoseconds cpu_time_of_others() {
  return cpu_time(CLOCK_PROCESS_CPUTIME_ID) - cpu_time(CLOCK_THREAD_CPUTIME_ID);
}

}  // namespace

struct Latch::State {
  std::mutex mutex;
  std::condition_variable opened;
  bool is_open = false;
};

Latch::Latch() : state_(std::make_unique<State>()) {}

Latch::~Latch() = default;

void Latch::open() {
  const std::lock_guard lock(state_->mutex);
  state_->is_open = true;
  state_->opened.notify_all();
}

void Latch::wait() {
  std::unique_lock lock(state_->mutex);
  state_->opened.wait(lock, [this] { return state_->is_open; });
}

struct Task::State {
  std::exception_ptr failure;
  std::jthread thread;
};

Task::Task(std::function<void()> work) : state_(std::make_unique<State>()) {
  state_->thread = std::jthread([&failure = state_->failure, work = std::move(work)] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
  });
}

Task::~Task() = default;

void Task::join() {
  state_->thread.join();
  if (state_->failure) std::rethrow_exception(state_->failure);
}

void settle() {
  // A thread that waits by spinning never sleeps, but it has had its chance by then.
  const std::chrono::nanoseconds enough = cpu_time_of_others() + 200ms;
  while (!all_others_wait() && cpu_time_of_others() < enough) std::this_thread::yield();
}

struct Watchdog::State {
  std::promise<void> finished;
  std::jthread thread;
};

Watchdog::Watchdog(std::chrono::milliseconds patience) : state_(std::make_unique<State>()) {
  state_->thread = std::jthread([patience, finished = state_->finished.get_future()] {
    constexpr std::chrono::milliseconds look_every = 25ms;
    for (auto waited = 0ms; waited < patience; waited += all_others_wait() ? look_every : 0ms) {
      if (finished.wait_for(look_every) == std::future_status::ready) return;
    }
    ADD_FAILURE() << "Every thread is waiting, and nothing is left to wake one.";
    harness::end_failed_test();
  });
}

Watchdog::~Watchdog() { state_->finished.set_value(); }

}  // namespace support
