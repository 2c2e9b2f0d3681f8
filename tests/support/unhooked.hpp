#pragma once

#include "harness/hooks.hpp"

namespace support {

// While it lives, this thread is in a test's own code: no sweep pauses it, fails its allocations
// or hurries its waits.
class Unhooked {
 public:
  Unhooked() { ++harness::unhooked; }
  ~Unhooked() { --harness::unhooked; }
  Unhooked(const Unhooked&) = delete;
  Unhooked& operator=(const Unhooked&) = delete;
};

}  // namespace support
