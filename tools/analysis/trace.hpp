// Runs one check with every acquire, release, throw and catch recorded.
#pragma once

#include "build/builder.hpp"
#include "judge/trial.hpp"
#include "judge/verdict.hpp"

namespace scopelings {

using harness::Happening;
using harness::Thing;

struct Lane {
  Thing thing;
  std::string name;  // Such as a file's. May be empty.
  std::size_t column;
};

struct Row {
  TraceEvent event;
  int lane = -1;
  bool is_second_release = false;
  bool is_leak = false;      // The row is the acquisition again, put at the end.
  std::vector<bool> held{};  // For each column, after this row.
};

// One run of the check. A sweep has several.
struct TracedRun {
  std::string situation{};
  std::vector<Lane> lanes{};
  std::vector<Row> rows{};
  std::size_t columns = 0;
  bool has_threads = false;
  bool reached_its_end = false;
};

struct Trace {
  Check check;  // As an ordinary run saw it.
  std::string file;
  Strings source;
  std::vector<TracedRun> runs{};
  std::size_t most_telling = 0;
};

// The first that fails; or, if all pass, the one that the step names, or its failure points.
const Check* check_to_trace(const Verdict& verdict);

// `trial` is the one that gave `check`. Lines are those of `file`.
Trace trace_check(const Builder& builder, const Trial& trial, const Check& check,
                  const fs::path& file);

// Where the answer was last seen before the check ended. No line if it was not seen.
Place last_seen_at(const Trace& trace);

}  // namespace scopelings
