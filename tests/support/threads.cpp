#include "support/threads.hpp"

#include <condition_variable>
#include <ctime>
#include <mutex>
#include <thread>
#include <utility>

#include "support/gate.hpp"
#include "support/record.hpp"
#include "support/thread_hooks.hpp"
#include "support/unhooked.hpp"

namespace support {

using namespace std::chrono_literals;

// As std::jthread, which older releases of libc++ lack.
struct JoiningThread : std::thread {
  using std::thread::thread;
  JoiningThread& operator=(JoiningThread&&) = default;
  ~JoiningThread() {
    if (joinable()) join();
  }
};

struct Latch::State {
  std::mutex mutex;
  std::condition_variable opened;
  bool is_open = false;
};

Latch::Latch() : state_(std::make_unique<State>()) {}

Latch::~Latch() = default;

void Latch::open() {
  const Unhooked unhooked;
  const std::lock_guard lock(state_->mutex);
  state_->is_open = true;
  state_->opened.notify_all();
}

void Latch::wait() {
  const Unhooked unhooked;
  std::unique_lock lock(state_->mutex);
  state_->opened.wait(lock, [this] { return state_->is_open; });
}

struct Task::State {
  std::exception_ptr failure;
  JoiningThread thread;
};

Task::Task(Callable<void()> work) : state_(std::make_unique<State>()) {
  state_->thread = JoiningThread([&failure = state_->failure, work = std::move(work)] {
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

HurriedTime::HurriedTime() { time_is_hurried.store(true, std::memory_order_relaxed); }

HurriedTime::~HurriedTime() { time_is_hurried.store(false, std::memory_order_relaxed); }

struct Watchdog::State {
  Gate finished;
  JoiningThread thread;
};

Watchdog::Watchdog(std::chrono::milliseconds patience) : state_(std::make_unique<State>()) {
  // The answer has failed already, and many such waits would add up to a time-out.
  if (an_earlier_test_was_stuck) patience /= 4;
  state_->thread = JoiningThread([patience, &finished = state_->finished] {
    const Unhooked unhooked;
    constexpr std::chrono::milliseconds look_every = 25ms;
    constexpr timespec pause{0, std::chrono::nanoseconds(look_every).count()};
    unsigned last_seen = 0;
    for (auto waited = 0ms; waited < patience; waited += all_others_wait() ? look_every : 0ms) {
      if (finished.wait_for(&pause)) return;
      const unsigned now = progress.load(std::memory_order_relaxed);
      if (std::exchange(last_seen, now) != now) waited = 0ms;
      if (waited >= 2 * look_every && all_others_wait_for_ever()) break;
    }
    this_test().stuck = 1;
    fail_test("Every thread is waiting, and nothing is left to wake one.", "");
  });
}

Watchdog::~Watchdog() { state_->finished.open(); }

}  // namespace support
