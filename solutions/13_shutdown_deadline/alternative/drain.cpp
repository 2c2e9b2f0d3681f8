#include "given/drain.hpp"

namespace lifespan {

Response Drain::handle(const Request& request) {
  std::unique_lock lock(mutex_);
  if (refusing_) return {503, "shutting down"};
  ++in_flight_;
  lock.unlock();
  const auto leave = [&] {
    lock.lock();
    if (--in_flight_ == 0) changed_.notify_one();
  };
  try {
    Response response = request(cancel_.get_token());
    leave();
    return response;
  } catch (...) {
    leave();
    throw;
  }
}

Shutdown Drain::shut_down(Duration grace) {
  std::unique_lock lock(mutex_);
  if (std::exchange(refusing_, true)) return outcome_.value();
  outcome_ = Shutdown::drained;
  if (in_flight_ > 0 && !clock_.wait_for(changed_, lock, grace, [&] { return in_flight_ == 0; })) {
    outcome_ = Shutdown::cancelled;
    cancel_.request_stop();
    while (in_flight_ > 0) changed_.wait(lock);
  }
  close_resource_();
  return outcome_.value();
}

}  // namespace lifespan
