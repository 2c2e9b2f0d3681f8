// Tests written as scripts. A Replay notes each action and the state after it, and at the first
// difference it fails the test with the whole story:
//
//   Replay replay{r};
//   DO(start(r)).expect("open [open]");
//   DO(start(r)).throws<AlreadyOpen>().expect("open [open]");
//
// Once it has failed, later actions are skipped. Use it from one thread at a time.
#pragma once

#include <exception>
#include <functional>
#include <string>
#include <typeinfo>
#include <vector>

#include "given/resource.hpp"

// Runs a statement as an action of the Replay named `replay`, with its own text as the label.
#define DO(...) replay.act(#__VA_ARGS__, [&] { __VA_ARGS__; })

namespace support {

// "[open, close]". Any other entry is put in quotes, so that a stray space or capital shows.
std::string show(const lifespan::EventLog& events);
// "closed [open, close]"
std::string show(const lifespan::Resource& resource);

class Replay {
 public:
  // Each row shows the resource, as in "open [open]"; or both, as in "open [open] | closed []".
  explicit Replay(const lifespan::Resource& resource);
  Replay(const lifespan::Resource& first, const lifespan::Resource& second);
  // Each row shows what `state` returns.
  explicit Replay(std::function<std::string()> state);
  ~Replay();

  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;

  // Runs `action` and adds a row. If it throws, the test fails unless throws() comes next.
  template <class Action>
  Replay& act(const char* label, Action action) {
    return act(label, &action, [](const void* self) { (*static_cast<const Action*>(self))(); });
  }

  // Adds a row for something that has just happened, such as a callback being called.
  Replay& note(const char* label);

  // Adds what the last action gave to its row.
  Replay& result(const std::string& value);

  // The last row's state must be `state`.
  Replay& expect(const char* state);
  // If `holds` is false, the last row is marked "<- expected `expectation`".
  Replay& check(bool holds, const char* expectation);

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

 private:
  struct Row {
    std::string label;
    std::string state;
    std::string outcome;
  };

  Replay& act(const char* label, const void* action, void (*call)(const void*));
  Replay& claim_exception(const std::type_info& type, bool (*matches)(const std::exception_ptr&));
  void reject_unclaimed_exception();
  void fail(const std::string& expectation);
  std::string story() const;

  std::function<std::string()> state_;
  std::vector<Row> rows_;
  std::exception_ptr unclaimed_;
  bool failed_ = false;
};

}  // namespace support
