#include "given/drain.hpp"

namespace lifespan {

Response Drain::handle(const Request& request) {
  struct InFlight {
    explicit InFlight(Drain& counting) : drain(counting) {}
    InFlight(const InFlight&) = delete;
    InFlight& operator=(const InFlight&) = delete;

    Drain& drain;
    ~InFlight() {
      const std::lock_guard lock(drain.mutex_);
      --drain.in_flight_;
      drain.changed_.notify_all();
    }
  };
  {
    // One lock for both, or a request could slip in after shutdown has counted none.
    const std::lock_guard lock(mutex_);
    if (refusing_) return {503, "Service Unavailable"};
    ++in_flight_;
  }
  const InFlight counted{*this};
  return request(cancel_.get_token());
}

Shutdown Drain::shut_down(Duration grace) {
  if (outcome_) return *outcome_;
  const auto idle = [this] { return in_flight_ == 0; };
  std::unique_lock lock(mutex_);
  refusing_ = true;
  const bool drained = clock_.wait_for(changed_, lock, grace, idle);
  if (!drained) {
    lock.unlock();  // Stop callbacks are other people's code, and they run on this thread.
    cancel_.request_stop();
    lock.lock();
    changed_.wait(lock, idle);
  }
  lock.unlock();
  outcome_ = drained ? Shutdown::drained : Shutdown::cancelled;
  close_resource_();
  return *outcome_;
}

}  // namespace lifespan
