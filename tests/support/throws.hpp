#pragma once

#include <functional>
#include <utility>

#include "harness/hooks.hpp"

namespace support {

// While it lives, it is shown the object of each `throw x;` on its own thread.
class ThrowWatcher {
 public:
  explicit ThrowWatcher(std::function<void(const void* exception)> on_throw)
      : on_throw_(std::move(on_throw)) {
    harness::on_throw = &on_throw_;
  }
  ~ThrowWatcher() { harness::on_throw = nullptr; }

  ThrowWatcher(const ThrowWatcher&) = delete;
  ThrowWatcher& operator=(const ThrowWatcher&) = delete;

 private:
  std::function<void(const void*)> on_throw_;
};

}  // namespace support
