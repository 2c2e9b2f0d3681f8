#pragma once

#include <exception>
#include <functional>

#include "support/arguments.hpp"
#include "support/callable.hpp"
#include "support/trouble.hpp"

namespace support {
namespace detail {

inline void during_unwinding(const Callable<void()>& action) {
  class Runner {
   public:
    explicit Runner(const Callable<void()>& action) : action_(action) {}
    ~Runner() { action_(); }
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

   private:
    const Callable<void()>& action_;
  };
  std::exception_ptr thrown;
  const Callable<void()> guarded = [&] {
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

}  // namespace detail

// Runs `action` inside a destructor, while an exception is in flight. What it throws is
// rethrown afterwards. Tests keep pointers to this, so its type stays as it is.
inline void during_unwinding(const std::function<void()>& action) {
  detail::during_unwinding([&] { action(); });
}

// Runs `test` plainly, and if that passes, again during unwinding. A failure then says so.
inline void also_during_unwinding(const Callable<void()>& test) {
  every_argument([&](Arguments& arguments) {
    if (arguments.whether("an older exception is in flight")) return detail::during_unwinding(test);
    test();
  });
}

}  // namespace support
