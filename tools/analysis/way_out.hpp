// Finds where the last pointer to a leaked thing, or its last owner, went.
#pragma once

#include <optional>

#include "judge/verdict.hpp"

namespace scopelings {

struct WayOut {
  enum Kind { none, by_return, by_throw, by_assignment, by_closing_brace };

  Kind kind;
  std::size_t line;
  std::size_t after;  // The index of the last event before it. For a throw, that is the throw.
};

// `acquisition` is an index in `events`, which are one run's. It follows no pointers: it goes by
// the functions that were left, and by the variable that their lines name.
std::optional<WayOut> way_out_of(const std::vector<TraceEvent>& events, std::size_t acquisition,
                                 const Strings& source);

// The index of the first event after the call that begins at `entry`.
std::size_t end_of_call(const std::vector<TraceEvent>& events, std::size_t entry);

}  // namespace scopelings
