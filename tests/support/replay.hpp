// Tests written as scripts. A Replay notes each action and the state after it, and at the first
// difference it fails the test with the whole story:
//
//   Replay replay{r};
//   DO(start(r)).expect("open [open]");
//   replay.clause("If the resource is open, start() throws AlreadyOpen and changes nothing.");
//   replay.when("start() is called on an open resource");
//   DO(start(r)).throws<AlreadyOpen>().expect("open [open]");
//
// The learner is told the clause, and that this looks like: "When start() is called on an open
// resource, the log has an extra "open"." So say only what the test does and sees.
//
// Once it has failed, later actions are skipped. Use it from one thread at a time.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "support/callable.hpp"
#include "support/difference.hpp"
#include "support/names.hpp"
#include "support/text.hpp"
#include "support/trouble.hpp"

// Runs a statement as an action of the Replay named `replay`, with its own text as the label.
#define DO(...) replay.act(#__VA_ARGS__, [&] { __VA_ARGS__; })

namespace support {

// Anything with a flag `open`, and a pointer `events` to a log of what was done to it.
template <class Object>
concept Logged = requires(const Object& object) {
  object.open;
  object.events->size();
};

template <Logged Object>
Snapshot snapshot_of(const Object& resource) {
  return Snapshot::of_resource(static_cast<bool>(resource.open),
                               resource.events ? &*resource.events : nullptr);
}

// "[open, close]". Any other entry is put in quotes, so that a stray space or capital shows.
std::string show(const std::vector<std::string>& events);
// "closed [open, close]"
template <Logged Object>
std::string show(const Object& resource) {
  return snapshot_of(resource).text();
}

// Fails the test, since the answer's class does not have `member` yet.
void missing(const std::string& member);
// Leaves the test out of the count, if it passes: it is about something that is optional.
void does_not_apply();

// "Trouble", or "int, which is no std::exception".
std::string described(const Kind& kind);

class Replay {
 public:
  // Each row shows the resource, as in "open [open]"; or both, as in "open [open] | closed []".
  template <Logged Object>
  explicit Replay(const Object& resource) : Replay([&resource] { return snapshot_of(resource); }) {}
  template <Logged Object>
  Replay(const Object& first, const Object& second)
      : Replay([&first, &second] { return snapshot_of(first).beside(snapshot_of(second)); }) {}
  // Each row shows what `state` returns: a Snapshot, or any text.
  explicit Replay(const Callable<Snapshot()>& state);
  ~Replay();

  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;

  // The newest that lives, for the sweeps to write in. May be null.
  static Replay* current();

  // The clause of the contract that is tested from here on, and the situation. Every
  // Circumstance that lives is added to that.
  Replay& clause(const char* text);
  Replay& when(std::string_view situation);
  // The clause for what comes to light only once the replay has ended, such as a leak. With none,
  // no clause is cited for that.
  Replay& closing_clause(const char* text);

  // What it means if the next action never ends, as in "the waiter is never woken".
  Replay& if_stuck(std::string_view observed);

  // Runs `action` and adds a row. If it throws, the test fails unless throws() comes next.
  template <class Action>
  Replay& act(std::string_view label, const Action& action) {
    return act(label, &action, call<Action>);
  }
  template <class Result>
  Replay& act(std::string_view label, Result (&function)()) {
    return act(label, &function);
  }

  // Adds a row for something that has just happened, such as a callback being called.
  Replay& note(std::string_view label);
  // The same, with `text` where the state would be.
  Replay& remark(std::string_view label, std::string_view text);

  // Adds what the last action gave to its row.
  Replay& result(std::string_view value);

  // The last row's state must be `state`.
  Replay& expect(const Snapshot& state);
  Replay& expect(const char* state);
  // If `holds` is false, the last row is marked "<- expected `expectation`". `observed` says what
  // that shows, as in "the log is replaced by a new one".
  Replay& check(bool holds, std::string_view expectation, std::string_view observed = "");

  // The last action must have thrown an Error, or something derived from one.
  template <class Error>
  Replay& throws() {
    return claim_exception(typeid(Error), is_a<Error>);
  }
  // It must have thrown just this kind; or nothing, if that is null.
  Replay& throws(const Kind* kind);

 private:
  // These are no lambdas, for each of which three functions would be compiled.
  template <class Action>
  static void call(const void* action) {
    (*static_cast<const Action*>(action))();
  }
  template <class Error>
  static bool is_a(const std::exception_ptr& thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Error&) {
      return true;
    } catch (...) {
      return false;
    }
  }

  Replay& act(std::string_view label, const void* action, void (*call)(const void*));
  Replay& claim_exception(const std::type_info& type, bool (*matches)(const std::exception_ptr&));
  void reject_unclaimed_exception();
  void fail(std::string_view expectation, std::string_view observed);
  void publish_situation() const;
  void publish() const;

  Callable<Snapshot()> state_;
  Text<4096> story_{};
  Snapshot last_state_ = "";
  Text<256> if_stuck_{};
  std::exception_ptr unclaimed_;
  const std::type_info* unclaimed_type_ = nullptr;
  Text<256> situation_{};
  const char* closing_clause_ = "";
  bool has_situation_ = false;
  bool failed_ = false;
  Replay* outer_;
};

}  // namespace support
