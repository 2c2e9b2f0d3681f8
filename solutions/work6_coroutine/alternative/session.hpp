#pragma once

#include <coroutine>
#include <memory>
#include <string>
#include <utility>

#include "given/session_promise.hpp"

namespace lifespan {

// By the rule of zero. It also lets go of the frame as soon as the coroutine returns.
class Session {
 public:
  using promise_type = SessionPromise<Session>;
  using Handle = std::coroutine_handle<promise_type>;

  explicit Session(Handle frame) : frame_(frame.address()) {}

  bool resume() {
    if (frame_ && run_to_next_yield(Handle::from_address(frame_.get()))) return true;
    frame_.reset();
    return false;
  }

 private:
  struct Destroy {
    void operator()(void* address) const { Handle::from_address(address).destroy(); }
  };
  std::unique_ptr<void, Destroy> frame_;
};

// It copies the name at once, into the parameter of a lambda that captures nothing.
inline Session lifespan_of(EventLog& log, const std::string& name) {
  return [](EventLog* events, std::string own) -> Session {
    const Opened pool(*events, own);
    co_yield serving;
    events->push_back("flush " + std::move(own));
  }(&log, name);
}

inline Session replica_lifespan(EventLog& log, int number) {
  const std::string name = "replica " + std::to_string(number);
  const Opened pool(log, name);
  co_yield serving;
  log.push_back("flush " + name);
}

}  // namespace lifespan
