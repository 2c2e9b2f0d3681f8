// A trace in 80 columns.
#pragma once

#include "analysis/trace.hpp"
#include "present/style.hpp"

namespace scopelings {

// What one row shows, on a terminal and on a page alike.
struct Caption {
  std::string place;  // "scope.hpp:9", or "the test"
  std::string code;
  char sign;  // In its lane, or a space.
  std::string words;
  bool is_alarming;
};

Caption caption_of(const Trace& trace, const TracedRun& run, const Row& row);
// How a run ended, if there is anything to say.
std::string ending_of(const Trace& trace, const TracedRun& run, const Step& step);

std::string render_trace(const Trace& trace, const Step& step, Style style);

}  // namespace scopelings
