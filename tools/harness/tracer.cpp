// Writes events into the report, each with the answer's line. Only a trace links this.
#include "harness/tracer.hpp"

#include <unistd.h>

#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <utility>

#include "harness/judged.hpp"
#include "harness/stack.hpp"
#include "support/allocation_hooks.hpp"
#include "support/sanitizers.hpp"
#include "support/thread_hooks.hpp"
#include "support/throws.hpp"

namespace harness {
namespace {

using namespace support;

struct Tracer {
  std::mutex mutex;
  std::string file = tracing()->file.get();
  std::map<std::pair<Thing, const void*>, int> lanes;
  std::map<std::string, char> names;  // Their addresses are the identities of named things.
  std::map<pid_t, int> threads{{getpid(), 1}};
  int lanes_made = 0;
  Whereabouts delegated;
};

Tracer& tracer() {
  static Tracer& only = *new Tracer;  // Other threads may outlive a static's end.
  return only;
}

thread_local bool is_inside = false;
thread_local bool has_thrown = false;
std::atomic<bool> has_memory_lanes = false;

// The tracer's own allocations and locks are no events, and no sweep may fail or pause them.
class Inside {
 public:
  Inside() { is_inside = true, ++unhooked; }
  ~Inside() { is_inside = false, --unhooked; }
  Inside(const Inside&) = delete;
  Inside& operator=(const Inside&) = delete;
};

bool is_listening() {
  return !is_inside && tracing() != nullptr && test_has_begun() &&
         this_test().runs >= tracing()->first_run;
}

bool is_worth_a_lane(Thing thing, const Whereabouts& place) {
  if (thing == Thing::resource || thing == Thing::named) return true;
  if (thing == Thing::memory || thing == Thing::lock) return place.is_direct && !place.in_container;
  if (thing == Thing::statement || thing == Thing::thread) return place.is_direct;
  return place.line != 0;
}

void record(const void* function, Happening happening, Thing thing, const void* identity,
            std::string_view text) {
  if (!is_listening()) return;
  // A test may open a descriptor, or name an object, to hand it over.
  const bool may_be_handed_over = happening == Happening::acquire && unhooked == 0 &&
                                  !text.empty() &&
                                  (thing == Thing::descriptor || thing == Thing::memory);
  const Inside inside;
  Tracer& state = tracer();
  const std::lock_guard lock(state.mutex);
  if (happening == Happening::run_begins) state.lanes.clear();
  if (happening == Happening::caught && !std::exchange(has_thrown, false)) return;
  // So that a journal's "start a" and "stop a" make a lane.
  if (happening == Happening::call_back &&
      (text.starts_with("start ") || text.starts_with("stop "))) {
    happening = text.starts_with("start ") ? Happening::acquire : Happening::release;
    thing = Thing::named;
    text.remove_prefix(text.find(' ') + 1);
  }
  if (thing == Thing::named && identity == nullptr) identity = &state.names[std::string(text)];

  const auto lane = state.lanes.find({thing, identity});
  const bool has_lane = lane != state.lanes.end();
  if (happening == Happening::release && !has_lane && thing != Thing::descriptor &&
      thing != Thing::resource)
    return;
  const bool has_place = happening >= Happening::call_back && happening != Happening::check_fails;
  Whereabouts place =
      has_place ? whereabouts(state.file, happening == Happening::thrown) : Whereabouts{};
  if (thing != Thing::none && !has_lane && !may_be_handed_over && !is_worth_a_lane(thing, place))
    return;
  if (thing == Thing::lock && !place.is_direct) return;
  const bool is_by_a_caller = place.line != 0;
  if (place.line == 0 && function != nullptr) place.line = line_of(function, state.file);
  if (place.line == 0 && has_place) place = state.delegated;
  // The tests keep journals of their own, and throw an exception again to learn its type.
  const bool is_rethrow = happening == Happening::thrown && (text.empty() || identity != nullptr);
  if (place.line == 0 && (is_rethrow || happening == Happening::call_back)) return;
  has_thrown |= happening == Happening::thrown;

  Trace& trace = *tracing();
  if (trace.count == trace.events.size()) return;
  Event& event = trace.events[trace.count++];
  event.happening = static_cast<int>(happening);
  event.thing = static_cast<int>(thing);
  if (thing != Thing::none)
    event.lane = has_lane ? lane->second : state.lanes[{thing, identity}] = ++state.lanes_made;
  event.thread =
      state.threads.emplace(gettid(), static_cast<int>(state.threads.size()) + 1).first->second;
  event.is_unwinding = std::uncaught_exceptions() > 0 ? 1 : 0;
  event.is_by_a_caller = is_by_a_caller || may_be_handed_over || state.delegated.line != 0 ? 1 : 0;
  event.line = place.line;
  event.entry_line = place.entry_line;
  event.text = text;
  event.destructor = place.destructor;
  // An address is soon used again, for something else.
  if (thing == Thing::memory && happening == Happening::release)
    state.lanes.erase({thing, identity});
  if (thing == Thing::memory) has_memory_lanes = true;
}

[[gnu::constructor(102)]] void start_listening() {
  on_event = [](Happening happening, Thing thing, const void* identity, std::string_view text) {
    record(nullptr, happening, thing, identity, text);
  };
  if (watch_heap == nullptr) return;
  watch_heap([](const volatile void*, std::size_t) {},
             [](const volatile void* memory) {
               if (has_memory_lanes)
                 tell(Happening::release, {}, Thing::memory, const_cast<const void*>(memory));
             });
}

}  // namespace

void tell_of_call(const void* function, Happening happening, std::string_view text, Thing thing,
                  const void* identity) {
  record(function, happening, thing, identity, text);
}

Delegation::Delegation() {
  if (!is_listening()) return;
  const Inside inside;
  const std::lock_guard lock(tracer().mutex);
  tracer().delegated = whereabouts(tracer().file);
}

Delegation::~Delegation() {
  if (!is_listening()) return;
  const Inside inside;
  const std::lock_guard lock(tracer().mutex);
  tracer().delegated = {};
}

}  // namespace harness
