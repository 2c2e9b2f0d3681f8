#include "given/clock.hpp"

namespace lifespan {

bool RealClock::wait_for(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                         Duration limit, const std::function<bool()>& done) {
  return changed.wait_for(lock, limit, done);
}

bool ManualClock::wait_for(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                           Duration limit, const std::function<bool()>& done) {
  Duration deadline{};
  {
    const std::lock_guard own(mutex_);
    deadline = now_ + limit;
    wake_waiter_ = [&changed, waiters_mutex = lock.mutex()] {
      const std::lock_guard held(*waiters_mutex);  // Or the wake-up could come just too early.
      changed.notify_all();
    };
  }
  changed.wait(lock, [&] { return done() || now() >= deadline; });
  {
    const std::lock_guard own(mutex_);
    wake_waiter_ = nullptr;
  }
  return done();
}

void ManualClock::advance(Duration time) {
  std::unique_lock own(mutex_);
  now_ += time;
  const std::function<void()> wake = wake_waiter_;
  own.unlock();  // The waiter takes its own mutex before this one, so never hold them the other
                 // way.
  if (wake) wake();
}

Duration ManualClock::now() {
  const std::lock_guard own(mutex_);
  return now_;
}

}  // namespace lifespan
