// Chooses the rows of a long trace that one screen shows.
#pragma once

#include "analysis/trace.hpp"

namespace scopelings {

struct Stretch {
  enum Kind { shown, left_out, repeated };

  Kind kind;
  std::size_t first;
  std::size_t count;      // Of rows. For a repeat, those of one time.
  std::size_t times = 1;  // That the rows before it come again.
  std::size_t rest = 0;   // Rows of one more time, which is cut short.
};

// Rows are alike if their `looks` are. A short run is one stretch.
std::vector<Stretch> fold(const TracedRun& run, const Strings& looks);

// The first that shows a mistake; or the number of rows.
std::size_t first_alarm(const TracedRun& run);

}  // namespace scopelings
