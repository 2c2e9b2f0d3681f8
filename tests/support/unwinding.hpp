#pragma once

#include <functional>

#include "support/trouble.hpp"

namespace support {

// Runs `action` inside a destructor, while an exception is in flight. It must not throw.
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
  try {
    const Runner runner(action);
    throw Trouble();
  } catch (const Trouble&) {
  }
}

}  // namespace support
