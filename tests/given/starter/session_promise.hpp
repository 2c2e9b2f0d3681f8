// For step work6: the boilerplate that lets a function be a coroutine, and a guard to use in one.
#pragma once

#include <coroutine>
#include <exception>
#include <string>
#include <utility>

#include "given/resource.hpp"

namespace lifespan {

// What a lifespan yields: `co_yield serving;`
struct Serving {};
inline constexpr Serving serving;

// The compiler puts one of these in each frame, and asks it what to do at each turn.
template <class Owner>
struct SessionPromise {
  // What the caller gets: an Owner, made from the frame's handle.
  Owner get_return_object() {
    return Owner(std::coroutine_handle<SessionPromise>::from_promise(*this));
  }
  // Stop before the first line, as a Python generator does.
  std::suspend_always initial_suspend() noexcept { return {}; }
  // Stop at each co_yield.
  std::suspend_always yield_value(Serving /*unused*/) noexcept { return {}; }
  // Stop after the last line too. So the frame never destroys itself: that is left to its owner.
  std::suspend_always final_suspend() noexcept { return {}; }
  void return_void() noexcept {}
  // The locals have been destroyed by now.
  void unhandled_exception() noexcept { thrown = std::current_exception(); }

  std::exception_ptr thrown;
};

// Python's next(). False if the coroutine has ended, or the handle is null.
template <class Owner>
bool run_to_next_yield(std::coroutine_handle<SessionPromise<Owner>> frame) {
  if (!frame || frame.done()) return false;
  frame.resume();
  if (frame.promise().thrown)
    std::rethrow_exception(std::exchange(frame.promise().thrown, nullptr));
  return !frame.done();
}

// Logs "open NAME" when it is made, and "close NAME" when it is destroyed.
class Opened {
 public:
  [[nodiscard]] Opened(EventLog& log, std::string name) : log_(log), name_(std::move(name)) {
    log_.push_back("open " + name_);
  }
  ~Opened() { log_.push_back("close " + name_); }
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;

 private:
  EventLog& log_;
  std::string name_;
};

}  // namespace lifespan
