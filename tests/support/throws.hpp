#pragma once

#include <functional>

namespace support {

// While it lives, it is shown the object of each `throw x;` on its own thread. Linux only.
class ThrowWatcher {
 public:
  explicit ThrowWatcher(std::function<void(const void* exception)> on_throw);
  ~ThrowWatcher();

  ThrowWatcher(const ThrowWatcher&) = delete;
  ThrowWatcher& operator=(const ThrowWatcher&) = delete;

 private:
  std::function<void(const void*)> on_throw_;
};

}  // namespace support
