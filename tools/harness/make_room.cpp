#include "harness/make_room.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "harness/events.hpp"

namespace harness {
namespace {

bool is(const Event& event, Happening happening) {
  return event.happening == static_cast<int>(happening);
}

long depth_of(const Event& event) {
  return std::find(event.stack.begin(), event.stack.end(), 0) - event.stack.begin();
}

// Among the first `count`: each acquisition that is not released there, or is released twice.
std::vector<bool> loose_ends(const Trace& trace, std::size_t count) {
  struct Life {
    std::size_t begins;
    std::size_t ends;
  };
  std::vector<bool> kept(count);
  std::map<int, Life> lives;
  for (std::size_t index = 0; index < trace.count; ++index) {
    const Event& event = trace.events[index];
    if (is(event, Happening::acquire)) lives[event.lane] = {index, 0};
    const auto life = lives.find(event.lane);
    if (life == lives.end() || life->second.begins >= count) continue;
    auto& [begins, ends] = life->second;
    if (is(event, Happening::acquire)) kept[index] = true;
    if (!is(event, Happening::release)) continue;
    kept[begins] = ends != 0 || index >= count;
    if (ends != 0 && ends < count) kept[ends] = true;
    if (ends != 0 && index < count) kept[index] = true;
    ends = index;
  }
  return kept;
}

}  // namespace

void make_room(Trace& trace) {
  const std::size_t quarter = trace.events.size() / 4;
  std::size_t run = 0;
  for (std::size_t index = 0; index < trace.count; ++index) {
    if (is(trace.events[index], Happening::run_begins)) run = index;
  }
  const std::size_t old = run >= quarter ? run : trace.count - quarter;
  const std::vector<bool> is_loose = loose_ends(trace, old);
  std::size_t count = 0;
  std::map<int, bool> is_kept_held;
  long holder_depth = 0;  // Of the function that has the last loose end.
  for (std::size_t index = run; index < trace.count; ++index) {
    const Event& event = trace.events[index];
    bool keep =
        index >= old || is(event, Happening::run_begins) || is(event, Happening::check_fails);
    if (!keep && count < quarter) {
      const bool is_way_out = is(event, Happening::leaves) && depth_of(event) <= holder_depth;
      keep = is_loose[index] || is_way_out || is(event, Happening::situation) ||
             (is(event, Happening::thrown) && holder_depth > 0);
      if (keep && is(event, Happening::acquire)) holder_depth = depth_of(event);
      if (is_way_out) holder_depth = depth_of(event) - 1;
    }
    // Without its release, what has been kept would look like a leak.
    if (is(event, Happening::release)) keep |= std::exchange(is_kept_held[event.lane], false);
    if (keep && is(event, Happening::acquire)) is_kept_held[event.lane] = true;
    if (keep) trace.events[count++] = event;
  }
  trace.dropped += trace.count - count;
  trace.count = count;
}

}  // namespace harness
