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
#include <typeinfo>
#include <vector>

#include "support/names.hpp"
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

// "[open, close]". Any other entry is put in quotes, so that a stray space or capital shows.
std::string show(const std::vector<std::string>& events);
// "closed [open, close]"
template <Logged Object>
std::string show(const Object& resource) {
  return (resource.open ? "open " : "closed ") +
         (resource.events ? show(*resource.events) : "(no log: events is null)");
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
  explicit Replay(const Object& resource) : Replay([&resource] { return show(resource); }) {}
  template <Logged Object>
  Replay(const Object& first, const Object& second)
      : Replay([&first, &second] { return show(first) + " | " + show(second); }) {}
  // Each row shows what `state` returns.
  explicit Replay(std::function<std::string()> state);
  ~Replay();

  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;

  // The newest that lives, for the sweeps to write in. May be null.
  static Replay* current();

  // The clause of the contract that is tested from here on, and the situation. Every
  // Circumstance that lives is added to that.
  Replay& clause(const char* text);
  Replay& when(const std::string& situation);
  // The clause for what comes to light only once the replay has ended, such as a leak. With none,
  // no clause is cited for that.
  Replay& closing_clause(const char* text);

  // What it means if the next action never ends, as in "the waiter is never woken".
  Replay& if_stuck(const std::string& observed);

  // Runs `action` and adds a row. If it throws, the test fails unless throws() comes next.
  template <class Action>
  Replay& act(const std::string& label, Action action) {
    return act(label, &action, [](const void* self) { (*static_cast<const Action*>(self))(); });
  }

  // Adds a row for something that has just happened, such as a callback being called.
  Replay& note(const std::string& label);
  // The same, with `text` where the state would be.
  Replay& remark(const std::string& label, const std::string& text);

  // Adds what the last action gave to its row.
  Replay& result(const std::string& value);

  // The last row's state must be `state`.
  Replay& expect(const std::string& state);
  // If `holds` is false, the last row is marked "<- expected `expectation`". `observed` says what
  // that shows, as in "the log is replaced by a new one".
  Replay& check(bool holds, const std::string& expectation, const std::string& observed = "");

  // The last action must have thrown an Error, or something derived from one.
  template <class Error>
  Replay& throws() {
    return claim_exception(typeid(Error), [](const std::exception_ptr& thrown) {
      try {
        std::rethrow_exception(thrown);
      } catch (const Error&) {
        return true;
      } catch (...) {
        return false;
      }
    });
  }
  // It must have thrown just this kind; or nothing, if that is null.
  Replay& throws(const Kind* kind);

 private:
  Replay& act(const std::string& label, const void* action, void (*call)(const void*));
  Replay& claim_exception(const std::type_info& type, bool (*matches)(const std::exception_ptr&));
  void reject_unclaimed_exception();
  void fail(const std::string& expectation, const std::string& observed);
  void publish_situation() const;
  void publish(const std::string& more = "") const;

  std::function<std::string()> state_;
  std::string story_;
  std::string last_state_;
  std::string if_stuck_;
  std::exception_ptr unclaimed_;
  const std::type_info* unclaimed_type_ = nullptr;
  std::string situation_;
  const char* closing_clause_ = "";
  bool has_situation_ = false;
  bool failed_ = false;
  Replay* outer_;
};

}  // namespace support
