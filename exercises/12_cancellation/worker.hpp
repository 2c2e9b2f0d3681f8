#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>

namespace lifespan {

class Worker {
 public:
  using Handle = std::function<void(int job, std::stop_token)>;
  using CleanUp = std::function<void()>;

  Worker(Handle handle, CleanUp clean_up)
      : handle_(std::move(handle)), clean_up_(std::move(clean_up)) {
    thread_ = std::jthread([this](const std::stop_token& token) { run(token); });
  }

  void submit(int job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(job);
    changed_.notify_one();
  }

  void stop() {
    thread_.request_stop();
    if (thread_.joinable()) thread_.join();
  }

 private:
  void run(const std::stop_token& token) {
    while (const std::optional<int> job = next_job(token)) handle_(*job, token);
    clean_up_();
  }

  // The lock ends with this function, so a job never holds it.
  std::optional<int> next_job(const std::stop_token& token) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, token, [this] { return !jobs_.empty(); });
    if (token.stop_requested()) return std::nullopt;
    const int job = jobs_.front();
    jobs_.pop_front();
    return job;
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<int> jobs_;
  Handle handle_;
  CleanUp clean_up_;
  std::jthread thread_;  // Last, so that it is stopped and joined before the rest is destroyed.
};

}  // namespace lifespan
