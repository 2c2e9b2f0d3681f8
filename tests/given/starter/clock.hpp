// Time as something that is passed in, so that a test of a deadline need not wait for it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace lifespan {

using Duration = std::chrono::milliseconds;

class Clock {
 public:
  virtual ~Clock() = default;

  // As changed.wait_for(lock, limit, done): returns done(), once it is true or the time is up.
  virtual bool wait_for(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                        Duration limit, const std::function<bool()>& done) = 0;
};

class RealClock : public Clock {
 public:
  bool wait_for(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                Duration limit, const std::function<bool()>& done) override;
};

// Time passes only when a test says so. One thread may wait on it at a time.
class ManualClock : public Clock {
 public:
  bool wait_for(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                Duration limit, const std::function<bool()>& done) override;
  void advance(Duration time);

 private:
  Duration now();

  std::mutex mutex_;
  Duration now_{0};
  std::function<void()> wake_waiter_;
};

}  // namespace lifespan
