#pragma once

#include "support/callable.hpp"

namespace support {

namespace detail {

inline void overwrite_stack_then(const Callable<void()>& action) {
  volatile char room[64 << 10];
  for (volatile char& byte : room) byte = '\xdd';
  action();
  room[0] = room[1];  // The room must last until here.
}

}  // namespace detail

// Calls `action` far down the stack, and then overwrites that part. Whatever still refers to one of
// its locals goes wrong every time, with no sanitizer too: no later call gets deep enough to put
// something that looks right in its place.
inline void in_a_dead_frame(const Callable<void()>& action) {
  detail::overwrite_stack_then(action);
  detail::overwrite_stack_then([] { detail::overwrite_stack_then([] {}); });
}

}  // namespace support
