#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

namespace lifespan {

// A plain thread and condition variable, with a stop_callback to do the waking.
class Worker {
 public:
  using Handle = std::function<void(int job, std::stop_token)>;
  using CleanUp = std::function<void()>;

  Worker(Handle handle, CleanUp clean_up)
      : thread_([this, handle = std::move(handle), clean_up = std::move(clean_up)] {
          work(handle);
          clean_up();
        }) {}
  ~Worker() { stop(); }

  void submit(int job) {
    {
      const std::scoped_lock lock(mutex_);
      jobs_.push_back(job);
    }
    changed_.notify_all();
  }

  void stop() {
    if (source_.request_stop()) thread_.join();
  }

 private:
  void work(const Handle& handle) {
    const std::stop_callback wake(source_.get_token(), [this] {
      const std::scoped_lock lock(mutex_);
      changed_.notify_all();
    });
    std::unique_lock lock(mutex_);
    while (!source_.stop_requested()) {
      if (jobs_.empty()) {
        changed_.wait(lock);
        continue;
      }
      const int job = jobs_.front();
      jobs_.pop_front();
      lock.unlock();
      handle(job, source_.get_token());
      lock.lock();
    }
  }

  std::stop_source source_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<int> jobs_;
  std::thread thread_;
};

}  // namespace lifespan
