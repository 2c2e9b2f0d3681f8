// Finds the answer's own line in this thread's stack.
#pragma once

#include <string>

#include "harness/report.hpp"

namespace harness {

struct Whereabouts {
  int line = 0;               // In the traced file. 0 if that is not on the stack.
  Lines stack{};              // All its lines there, the outermost first.
  std::string destructor{};   // The one that is running, as in "~File".
  bool is_direct = false;     // Only the standard library stands between that file and here.
  bool in_container = false;  // And that part of it is a string, a container or a std::function.
};

// Not for two threads at once.
Whereabouts whereabouts(const std::string& file, bool is_throw = false);
// The line of the call that returns to `address`, if it is in `file`.
int line_before(const void* address, const std::string& file);
// The line where a function begins, if it is in `file`.
int line_of(const void* function, const std::string& file);

}  // namespace harness
