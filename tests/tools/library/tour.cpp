#include "tour.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <barrier>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <coroutine>
#include <filesystem>
#include <fstream>
#include <future>
#include <latch>
#include <locale>
#include <map>
#include <mutex>
#include <regex>
#include <semaphore>
#include <shared_mutex>
#include <sstream>
#include <thread>

namespace {

using namespace std::chrono_literals;
using std::to_string;

std::string threads() {
  std::atomic<int> count = 0;
  std::thread([&] { ++count; }).join();
  {
    const std::jthread stopped([&](const std::stop_token&) { ++count; });
  }
  std::promise<void> ended;
  std::thread([&] { ++count, ended.set_value_at_thread_exit(); }).detach();
  ended.get_future().wait();
  pthread_t raw{};
  pthread_create(
      &raw, nullptr, [](void* at) -> void* { return ++*static_cast<decltype(count)*>(at), at; },
      &count);
  pthread_join(raw, nullptr);
  std::once_flag once;
  for (int time = 0; time < 2; ++time) std::call_once(once, [&] { ++count; });
  return to_string(count);
}

std::string locks() {
  std::mutex one;
  std::recursive_mutex again;
  std::timed_mutex timed;
  std::shared_timed_mutex shared;
  int held = 0;
  held += (std::lock_guard(one), 1);
  held += (std::scoped_lock(one, timed), 1);
  held += (std::lock_guard(again), std::lock_guard(again), 1);
  held += std::unique_lock(one, std::try_to_lock).owns_lock();
  held += std::unique_lock(timed, 1ms).owns_lock();
  held += std::unique_lock(timed, std::chrono::system_clock::now() + 1ms).owns_lock();
  held += std::shared_lock(shared).owns_lock();
  held += std::unique_lock(shared, 1ms).owns_lock();
  return to_string(held);
}

std::string waits() {
  std::mutex mutex;
  std::condition_variable changed;
  std::condition_variable_any any;
  bool is_ready = false;
  std::latch latch(1);
  std::barrier barrier(2);
  std::binary_semaphore semaphore(0);
  const std::jthread other([&] {
    (std::lock_guard(mutex), is_ready = true);
    changed.notify_all();
    latch.count_down();
    barrier.arrive_and_wait();
    semaphore.release();
  });
  std::unique_lock lock(mutex);
  changed.wait(lock, [&] { return is_ready; });
  const auto never = [] { return false; };
  int ended = 1;
  ended += !changed.wait_for(lock, 1ms, never);
  ended += !changed.wait_until(lock, std::chrono::system_clock::now() + 1ms, never);
  ended += !any.wait_for(lock, std::stop_token(), 1ms, never);
  ended += (latch.wait(), 1);
  ended += (barrier.arrive_and_wait(), 1);
  ended += (semaphore.acquire(), 1);
  const auto before = std::chrono::steady_clock::now();
  std::this_thread::sleep_for(1ms);
  std::this_thread::yield();
  return to_string(ended + (std::chrono::steady_clock::now() - before >= 1ms));
}

std::string futures() {
  std::string all = to_string(std::async(std::launch::async, [] { return 1; }).get());
  all += ' ' + to_string(std::async(std::launch::deferred, [] { return 2; }).get());
  all += ' ' + to_string(std::async([] { return 3; }).share().get());
  std::packaged_task task([] { return 4; });
  std::future<int> result = task.get_future();
  std::jthread(std::move(task)).join();
  all += ' ' + to_string(result.get());
  result = std::promise<int>().get_future();
  try {
    return all + to_string(result.get());
  } catch (const std::future_error&) {
    return all + " broken";
  }
}

struct Eager {
  struct promise_type {
    Eager get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

Eager double_later(int& number) {
  co_await std::suspend_always();
  number *= 2;
}

std::string streams() {
  std::stringstream text("12 3.5 ab");
  int whole = 0;
  double real = 0;
  std::string word;
  text >> whole >> real >> word;
  return (std::ostringstream() << whole << ' ' << real << ' ' << word).str();
}

std::string files() {
  namespace fs = std::filesystem;
  const fs::path folder = "tour" + to_string(getpid());
  fs::create_directory(folder);
  std::ofstream(folder / "a") << "hello";
  fs::copy_file(folder / "a", folder / "b");
  fs::rename(folder / "b", folder / "c");
  std::string word;
  std::ifstream(folder / "c") >> word;
  const auto count = std::distance(fs::directory_iterator(folder), {});
  fs::remove_all(folder);
  return to_string(count) + ' ' + to_string(word.size());
}

std::string grouped() {
  struct Thousands : std::numpunct<char> {
    std::string do_grouping() const override { return "\3"; }
  };
  std::ostringstream text;
  text.imbue(std::locale(std::locale("C"), new Thousands));
  return (std::move(text) << 1234).str();
}

std::string allocations() {
  struct alignas(256) Wide {
    char first;
  };
  const auto one = std::make_unique<Wide>();
  const std::unique_ptr<Wide[]> many(new (std::nothrow) Wide[3]);
  const std::unique_ptr<int> maybe(new (std::nothrow) int(1));
  return to_string(reinterpret_cast<std::size_t>(one.get()) % 256) + ' ' +
         to_string(reinterpret_cast<std::size_t>(many.get()) % 256) + ' ' + to_string(*maybe);
}

std::string pointers() {
  std::thread thread([] {});
  void (std::thread::*volatile join)() = &std::thread::join;
  (thread.*join)();
  auto* volatile now = &std::chrono::steady_clock::now;
  void* (*volatile allocate)(std::size_t) = &::operator new;
  ::operator delete(allocate(1));
  auto* volatile opens = &open;
  auto* volatile writes = &write;
  auto* volatile closes = &close;
  const int file = opens("/dev/null", O_WRONLY);
  const long written = writes(file, "four", 4);
  const int worked = (closes(file) == 0) + (now().time_since_epoch().count() > 0);
  const bool is_missing = opens("/no/such/file", O_RDONLY) == -1 && errno == ENOENT;
  return to_string(worked) + ' ' + to_string(written) + (is_missing ? " ENOENT" : "");
}

std::string exceptions() {
  try {
    try {
      std::rethrow_exception(std::make_exception_ptr(7));
    } catch (...) {
      std::throw_with_nested(std::runtime_error("nested"));
    }
  } catch (const std::runtime_error& outer) {
    try {
      std::rethrow_if_nested(outer);
    } catch (int inner) {
      return to_string(inner) + ' ' + outer.what();
    }
  }
  return "";
}

}  // namespace

std::string tour() {
  int number = 3;
  double_later(number).handle.resume();
  std::cmatch year;
  std::regex_search("in 2027.", year, std::regex("[0-9]+"));
  int sum = 0;
  for (const auto& [key, value] : std::map<int, int>{{1, 1}, {2, 2}}) sum += value;
  return "threads " + threads() + ", locks " + locks() + ", waits " + waits() + ", futures " +
         futures() + ", coroutine " + to_string(number) + ", streams " + streams() + ", files " +
         files() + ", regex " + year.str() + ", locale " + grouped() + ", new " + allocations() +
         ", pointers " + pointers() + ", exceptions " + exceptions() + ", map " + to_string(sum);
}
