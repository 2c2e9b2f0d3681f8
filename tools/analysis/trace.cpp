#include "analysis/trace.hpp"

#include <algorithm>
#include <utility>

#include "judge/judge.hpp"

namespace scopelings {
namespace {

// Gives each thing a lane, and each lane a column that is free.
class Layout {
 public:
  TracedRun run;

  void add(const TraceEvent& event) {
    const Happening happening = event.happening;
    if (happening == Happening::situation && !has_failed_) run.situation = event.text;
    if (happening <= Happening::situation) return;
    // Once the check has failed, all that matters is what is still released.
    if (has_failed_ && happening == Happening::acquire)
      std::replace(ids_.begin(), ids_.end(), event.lane, -1);
    if (has_failed_ &&
        (happening != Happening::release || std::count(ids_.begin(), ids_.end(), event.lane) == 0))
      return;
    has_failed_ |= happening == Happening::check_fails;
    run.has_threads |= event.thread > 1;

    Row row{event};
    const auto known = std::find(ids_.begin(), ids_.end(), event.lane);
    const bool was_held = known != ids_.end() && is_held(known - ids_.begin());
    if (happening == Happening::acquire && !was_held) {
      row.lane = open_lane(event);
    } else if (known != ids_.end()) {
      row.lane = static_cast<int>(known - ids_.begin());
    }
    if (happening == Happening::release && row.lane >= 0) {
      row.is_second_release = !was_held;
      if (was_held) owners_[run.lanes[row.lane].column] = -1;
    }
    push(row);
  }

  void finish(bool may_leak) {
    run.reached_its_end = true;
    for (std::size_t index = 0, rows = run.rows.size(); index < rows && may_leak; ++index) {
      Row row = run.rows[index];
      if (row.event.happening != Happening::acquire || !row.event.is_by_a_caller ||
          !is_held(row.lane))
        continue;
      row.is_leak = true;
      push(row);
    }
  }

 private:
  bool is_held(long lane) const { return std::count(owners_.begin(), owners_.end(), lane) > 0; }

  int open_lane(const TraceEvent& event) {
    std::replace(ids_.begin(), ids_.end(), event.lane, -1);
    ids_.push_back(event.lane);
    const std::size_t column = std::find(owners_.begin(), owners_.end(), -1) - owners_.begin();
    if (column == owners_.size()) owners_.push_back(-1);
    run.columns = owners_.size();
    run.lanes.push_back({event.thing, event.text, column});
    return owners_[column] = static_cast<int>(run.lanes.size()) - 1;
  }

  void push(Row row) {
    for (const int owner : owners_) row.held.push_back(owner >= 0);
    run.rows.push_back(row);
  }

  std::vector<int> ids_;     // The harness's number for each lane.
  std::vector<int> owners_;  // The lane that holds each column, or -1.
  bool has_failed_ = false;
};

// A journal notes "start a" as the call begins. If that call throws, nothing has started.
std::vector<TraceEvent> with_failed_starts(std::vector<TraceEvent> events) {
  for (std::size_t index = 1; index < events.size(); ++index) {
    TraceEvent& start = events[index - 1];
    if (start.thing == Thing::named && start.happening == Happening::acquire &&
        events[index].happening == Happening::thrown && events[index].line == start.line)
      start.happening = Happening::no_effect;
  }
  return events;
}

bool shows_unwinding(const TracedRun& run) {
  return std::any_of(run.rows.begin(), run.rows.end(), [](const Row& row) {
    return row.event.happening == Happening::release && row.event.is_unwinding &&
           row.event.line != 0;
  });
}

}  // namespace

const Check* check_to_trace(const Verdict& verdict) {
  if (const Check* const failure = verdict.first_failure()) return failure;
  if (const Check* const named = verdict.check_named(verdict.step->traced_check)) return named;
  for (const Check& check : verdict.checks) {
    if (check.tried.failure_points > 0) return &check;
  }
  return verdict.checks.empty() ? nullptr : &verdict.checks.front();
}

Trace trace_check(const Builder& builder, const Trial& trial, const Check& check,
                  const fs::path& file) {
  // Every failure point is worth a look. Of another sweep, the last run is: it is the one that
  // failed.
  constexpr int most_runs = 80;
  const bool by_failure_point = check.tried.failure_points > 0;
  const Tracing tracing{builder.kit().shown(file), check.name,
                        by_failure_point ? std::max(0, check.runs - most_runs) : check.runs};
  const Verdict traced = judge(builder, {.step = trial.step,
                                         .name = "traced/" + trial.name,
                                         .locate = trial.locate,
                                         .driver = trial.driver,
                                         .exercises = trial.exercises,
                                         .threaded = false,
                                         .tracing = &tracing});

  Trace trace{check, file.filename(), split(as_text(read_if_there(file)), '\n')};
  Layout layout;
  bool in_sweep = false;
  const auto keep = [&] { trace.runs.push_back(std::exchange(layout, {}).run); };
  for (const TraceEvent& event : with_failed_starts(traced.events)) {
    if (event.happening == Happening::run_begins) layout = {};
    in_sweep |= event.happening == Happening::run_begins;
    layout.add(event);
    if (event.happening != Happening::run_ends || (in_sweep && layout.run.rows.empty())) continue;
    layout.finish(!check.passed());
    keep();
  }
  if (trace.runs.empty() || (!check.passed() && !layout.run.rows.empty())) keep();
  const auto telling = std::find_if(trace.runs.begin(), trace.runs.end(), shows_unwinding);
  trace.most_telling = !check.passed()               ? trace.runs.size() - 1
                       : telling == trace.runs.end() ? 0
                                                     : telling - trace.runs.begin();
  return trace;
}

Place last_seen_at(const Trace& trace) {
  Place place;
  for (const Row& row : trace.runs.back().rows) {
    const std::size_t line = row.event.entry_line != 0 ? row.event.entry_line : row.event.line;
    if (line != 0 && line <= trace.source.size() && !row.is_leak)
      place = {trace.file, line, excerpt(trim(trace.source[line - 1]), 1)};
  }
  return place;
}

}  // namespace scopelings
