#pragma once

#include <array>
#include <string>

namespace support {

// The calls that led to some moment. It is empty where the system cannot say.
class Stack {
 public:
  static Stack here();

  // " at copy.cpp:9": the innermost line that is in neither this library nor the system's. With no
  // debug information it is " in save()", or "". It takes a while, so ask only after a failure.
  std::string place() const;

  int calls_in_shared_libstdcxx() const;

 private:
  std::array<void*, 48> frames_{};
  int depth_ = 0;
};

}  // namespace support
