#pragma once

#include <atomic>

namespace support {

// How many Unhooked this thread has.
inline thread_local int unhooked = 0;

// While it lives, this thread is in a test's own code: no sweep pauses it, fails its calls or
// hurries its waits, and no check counts what it acquires.
class Unhooked {
 public:
  // An optimiser does not know that malloc and `new` read the count.
  Unhooked() { ++unhooked, std::atomic_signal_fence(std::memory_order_seq_cst); }
  ~Unhooked() { std::atomic_signal_fence(std::memory_order_seq_cst), --unhooked; }
  Unhooked(const Unhooked&) = delete;
  Unhooked& operator=(const Unhooked&) = delete;
};

}  // namespace support
