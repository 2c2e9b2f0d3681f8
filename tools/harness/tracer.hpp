// For traced_calls.cpp.
#pragma once

#include <string_view>

#include "harness/events.hpp"

namespace harness {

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
