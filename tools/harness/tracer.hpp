// For traced_calls.cpp and function_calls.cpp.
#pragma once

#include <string_view>

#include "harness/events.hpp"
#include "harness/special_members.hpp"

namespace harness {

inline thread_local bool is_inside_tracer = false;
// How many this thread has recorded.
inline thread_local unsigned acquisitions = 0;

// The function that is running is entered or left. Its `branches` are addresses, the latest first.
inline constexpr unsigned kept_branches = 24;
void tell_of_function(Happening happening, const void* function, const SpecialMember* special,
                      const void* const* branches);

// For something that `function` did, which has returned: if that is the answer's, its first line
// is the place.
void tell_of_call(const void* function, Happening happening, std::string_view text, Thing thing,
                  const void* identity);

// While it lives, the answer waits at its present line for other threads to do its work. What they
// do is put down to that line.
class Delegation {
 public:
  Delegation();
  ~Delegation();
  Delegation(const Delegation&) = delete;
  Delegation& operator=(const Delegation&) = delete;
};

}  // namespace harness
