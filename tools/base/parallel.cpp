#include "base/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/guard.hpp"

namespace scopelings {
namespace {

std::mutex slots_mutex;
std::condition_variable slot_freed;
std::size_t slots_taken = 0;

// A thread hands these on to the threads that it starts.
struct Circumstances {
  bool shares_cores = false;
  const std::atomic<bool>* called_off = nullptr;
};
thread_local Circumstances circumstances;

}  // namespace

std::size_t job_count() {
  if (const char* jobs = std::getenv("SCOPELINGS_JOBS")) {
    return std::clamp(std::strtol(jobs, nullptr, 10), 1L, 256L);
  }
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return CPU_COUNT(&cores) + 1;  // The extra one keeps the cores busy while another waits.
}

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  const Circumstances before = circumstances;
  const auto take_work = [&] {
    circumstances = {before.shares_cores || count > 1, before.called_off};
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min(count, job_count())) helpers.emplace_back(take_work);
    take_work();
  }
  circumstances = before;
  if (failure) std::rethrow_exception(failure);
}

void if_then(const std::function<bool()>& first, const std::function<void()>& second) {
  if (circumstances.shares_cores || job_count() <= 2) {
    if (first()) second();
    return;
  }
  std::atomic<bool> called_off = false;
  std::exception_ptr failure_of_second;
  in_parallel(2, [&](std::size_t index) {
    if (index == 0) {
      bool is_wanted = false;
      const ScopeExit decide([&] { called_off = !is_wanted; });
      is_wanted = first();
      return;
    }
    circumstances.called_off = &called_off;
    try {
      second();
    } catch (...) {
      failure_of_second = std::current_exception();
    }
  });
  if (failure_of_second && !called_off) std::rethrow_exception(failure_of_second);
}

bool is_called_off() { return circumstances.called_off != nullptr && *circumstances.called_off; }

JobSlot::JobSlot() {
  std::unique_lock lock(slots_mutex);
  slot_freed.wait(lock, [] { return slots_taken < job_count(); });
  ++slots_taken;
}

JobSlot::~JobSlot() {
  const std::lock_guard lock(slots_mutex);
  --slots_taken;
  slot_freed.notify_one();
}

}  // namespace scopelings
