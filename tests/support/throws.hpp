#pragma once

#include <utility>

#include "support/callable.hpp"

namespace support {

// While it lives, it is told of each `throw x;` on its own thread. It is shown the object, or null
// on Windows, where a catch may be given a copy.
class ThrowWatcher {
 public:
  using OnThrow = Callable<void(const void* exception)>;

  explicit ThrowWatcher(OnThrow on_throw) : on_throw_(std::move(on_throw)) {
    hook_throws();
    current = &on_throw_;
  }
  ~ThrowWatcher() { current = nullptr; }

  ThrowWatcher(const ThrowWatcher&) = delete;
  ThrowWatcher& operator=(const ThrowWatcher&) = delete;

  // For the system's hook.
  static void tell(const void* exception) {
    if (current != nullptr) (*current)(exception);
  }

 private:
  static void hook_throws();

  static inline thread_local const OnThrow* current = nullptr;
  OnThrow on_throw_;
};

}  // namespace support
