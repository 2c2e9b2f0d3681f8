#pragma once

#include <exception>
#include <functional>

#include "support/arguments.hpp"
#include "support/trouble.hpp"

namespace support {

// Runs `action` inside a destructor, while an exception is in flight. What it throws is
// rethrown afterwards.
inline void during_unwinding(const std::function<void()>& action) {
  class Runner {
   public:
    explicit Runner(const std::function<void()>& action) : action_(action) {}
    ~Runner() { action_(); }
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

   private:
    const std::function<void()>& action_;
  };
  std::exception_ptr thrown;
  const std::function<void()> guarded = [&] {
    try {
      action();
    } catch (...) {
      thrown = std::current_exception();
    }
  };
  try {
    const Runner runner(guarded);
    throw Trouble();
  } catch (const Trouble&) {
  }
  if (thrown) std::rethrow_exception(thrown);
}

// Runs `test` plainly, and if that passes, again during unwinding. A failure then says so.
inline void also_during_unwinding(const std::function<void()>& test) {
  every_argument([&](Arguments& arguments) {
    if (arguments.whether("an older exception is in flight")) return during_unwinding(test);
    test();
  });
}

}  // namespace support
