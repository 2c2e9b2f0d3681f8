#include "support/settle.hpp"

#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>
#include <vector>

#include "support/gate.hpp"
#include "support/kernel.hpp"
#include "support/unhooked.hpp"

namespace support {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> is_crashing = false;

// Negative if the thread has gone.
std::chrono::nanoseconds cpu_time_of(int thread) {
  timespec time{-1, 0};
  clock_gettime(~thread * 8 + 6, &time);  // How Linux numbers a thread's clock.
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

constexpr long long awake = -1;

// For a thread that sleeps, a number that changes whenever it has run.
long long switches_of(int thread, const RawFile& tasks) {
  char name[32];
  std::snprintf(name, sizeof name, "%d/status", thread);
  char status[4096];
  status[RawFile(name, O_RDONLY, tasks.descriptor()).read(status, sizeof status - 1)] = '\0';
  if (std::strstr(status, "State:\tS") == nullptr) return awake;
  constexpr char label[] = "ctxt_switches:";
  long long switches = 0;
  for (char* at = status; (at = std::strstr(at, label)) != nullptr;)
    switches += std::strtoll(at + sizeof label - 1, &at, 10);
  return switches;
}

// On a lock or a condition that only this process can reach, or for one of its threads to end.
bool waits_for_ever(int thread, const RawFile& tasks) {
  char name[32];
  std::snprintf(name, sizeof name, "%d/syscall", thread);
  char text[256];
  text[RawFile(name, O_RDONLY, tasks.descriptor()).read(text, sizeof text - 1)] = '\0';
  char* at = text;
  const auto next = [&] { return std::strtoull(at, &at, 0); };
  const auto [call, address, operation, value, time_limit] =
      std::array{next(), next(), next(), next(), next()};
  if (call != SYS_futex || time_limit != 0) return false;
  std::snprintf(name, sizeof name, "%llu", value);
  return (operation & FUTEX_PRIVATE_FLAG) != 0 ||
         RawFile(name, O_RDONLY, tasks.descriptor()).is_open();
}

enum class Sight { busy, changed, same };

// The other threads of the process. They are looked at one by one, so it takes two equal looks to
// know that all slept at once.
class Others {
 public:
  // A thread that is awake is busy until it has computed for as long as `enough`.
  explicit Others(std::chrono::nanoseconds enough) : enough_(enough) { threads_.reserve(16); }

  Sight look() {
    RawFile tasks("/proc/self/task");
    if (!tasks.is_open()) std::abort();  // Seeing no thread must not pass for all being asleep.
    bool is_same = std::exchange(last_look_was_whole_, false);
    for (Thread& thread : threads_) thread.is_listed = false;
    while (const char* const name = tasks.next_name()) {
      const auto id = static_cast<int>(std::strtol(name, nullptr, 10));
      if (id != own_id_) thread_with(id).is_listed = true;
    }
    has_one_awake_ = false;
    // Newest first, as that is the likeliest to be busy, which spares a look at the rest.
    for (std::size_t index = threads_.size(); index-- > 0;) {
      Thread& thread = threads_[index];
      const std::chrono::nanoseconds cpu_time = cpu_time_of(thread.id);
      const long long switches = thread.is_listed ? switches_of(thread.id, tasks) : gone;
      if (switches == awake && cpu_time - thread.first_cpu_time < enough_) {
        busy_ = thread.id;
        busy_cpu_time_ = cpu_time;
        return Sight::busy;
      }
      has_one_awake_ |= switches == awake;
      is_same &= std::exchange(thread.switches, switches) == switches;
    }
    last_look_was_whole_ = true;
    return is_same ? Sight::same : Sight::changed;
  }

  // A thread that is waiting for a core is not worth another look yet. That is only a hint, as a
  // clock may be coarse.
  void rest_until_the_busy_one_has_run() const {
    const timespec moment{0, 50'000};
    for (int rests = 0; rests < 16; ++rests) {
      Gate().wait_for(&moment);
      const std::chrono::nanoseconds cpu_time = cpu_time_of(busy_);
      if (cpu_time != busy_cpu_time_ || cpu_time < 0ns) return;
    }
  }

  bool all_wait_for_ever() const {
    const RawFile tasks("/proc/self/task");
    for (const Thread& thread : threads_) {
      if (thread.is_listed && !waits_for_ever(thread.id, tasks)) return false;
    }
    return true;
  }

  bool has_one_awake() const { return has_one_awake_; }

 private:
  static constexpr long long gone = -2;
  struct Thread {
    int id;
    std::chrono::nanoseconds first_cpu_time;
    long long switches = gone;
    bool is_listed = true;
  };

  Thread& thread_with(int id) {
    for (Thread& thread : threads_) {
      if (thread.id == id) return thread;
    }
    threads_.push_back({id, cpu_time_of(id)});
    return threads_.back();
  }

  const Unhooked unhooked_;
  const int own_id_ = gettid();
  const std::chrono::nanoseconds enough_;
  std::vector<Thread> threads_;
  int busy_ = 0;
  std::chrono::nanoseconds busy_cpu_time_{};
  bool last_look_was_whole_ = false;
  bool has_one_awake_ = false;
};

}  // namespace

bool all_others_wait() {
  Others others(std::chrono::nanoseconds::max());
  return others.look() != Sight::busy && others.look() == Sight::same;
}

bool all_others_wait_for_ever() {
  Others others(std::chrono::nanoseconds::max());
  return others.look() != Sight::busy && others.all_wait_for_ever() && others.look() == Sight::same;
}

// AddressSanitizer calls this before it works out its report, which must not pass for spinning.
[[gnu::weak]] void note_crash() asm("__asan_on_error");
void note_crash() { is_crashing = true; }

void settle() {
  // A thread that waits by spinning never sleeps, but it has had its chance after this much
  // computing. Once one has been seen, there is less doubt.
  static std::atomic<bool> spinning_is_known = false;
  Others others(spinning_is_known.load(std::memory_order_relaxed) ? 3ms : 100ms);
  for (;;) {
    const Sight sight = others.look();
    const bool must_wait = sight == Sight::busy || is_crashing.load(std::memory_order_relaxed);
    if (!must_wait && sight == Sight::same) break;
    if (must_wait) others.rest_until_the_busy_one_has_run();
  }
  if (others.has_one_awake()) spinning_is_known.store(true, std::memory_order_relaxed);
}

}  // namespace support
