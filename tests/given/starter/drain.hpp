// Step 13. You write the two member functions, in exercises/13_shutdown_deadline/drain.cpp.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

#include "given/app.hpp"
#include "given/clock.hpp"

namespace lifespan {

// The work of one request. It gives up soon after its token is stopped, and it may throw.
using Request = std::function<Response(std::stop_token)>;

enum class Shutdown { drained, cancelled };

// Stands between a server's threads and the resource that their requests use.
class Drain {
 public:
  Drain(Clock& clock, std::function<void()> close_resource)
      : clock_(clock), close_resource_(std::move(close_resource)) {}

  // Called from many threads at once.
  Response handle(const Request& request);
  // Called from one thread, perhaps more than once.
  Shutdown shut_down(Duration grace);

  // C++ lets a waiting thread wake for no reason. The tests call this to make that happen.
  void wake_spuriously() { changed_.notify_all(); }

 private:
  Clock& clock_;
  std::function<void()> close_resource_;
  std::stop_source cancel_;
  std::optional<Shutdown> outcome_;

  std::mutex mutex_;  // Guards refusing_ and in_flight_.
  std::condition_variable changed_;
  bool refusing_ = false;
  int in_flight_ = 0;
};

}  // namespace lifespan
