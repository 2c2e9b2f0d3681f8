#include "support/replay.hpp"

#include <utility>

#include "support/circumstance.hpp"
#include "support/difference.hpp"
#include "support/events.hpp"
#include "support/last_words.hpp"
#include "support/record.hpp"
#include "support/unhooked.hpp"

namespace support {
namespace {

Replay* newest = nullptr;

}  // namespace

std::string show(const std::vector<std::string>& events) {
  std::string list = "[";
  for (const std::string& event : events) {
    if (list.size() > 1) list += ", ";
    list += event == "open" || event == "close" ? event : '"' + event + '"';
  }
  return list += ']';
}

void missing(const std::string& member) {
  this_test().missing = member;
  this_test().situation = "";
  this_test().story = "This needs " + member + '.';
  fail_test("", "");
}

void does_not_apply() { this_test().inapplicable = 1; }

std::string described(const Kind& kind) {
  return name_of(*kind.type) + (kind.is_std_exception ? "" : ", which is no std::exception");
}

Replay::Replay(std::function<std::string()> state)
    : state_(std::move(state)), outer_(std::exchange(newest, this)) {
  prepare_last_words();
  publish();
  this_test().situation = "";
}

Replay::~Replay() {
  reject_unclaimed_exception();
  newest = outer_;
  this_test().situation = "By the end of the test";
  if (outer_ == nullptr) this_test().clause = closing_clause_;
}

Replay* Replay::current() { return newest; }

Replay& Replay::clause(const char* text) {
  reject_unclaimed_exception();
  this_test().clause = text;
  return *this;
}

Replay& Replay::when(const std::string& situation) {
  const Unhooked unhooked;
  reject_unclaimed_exception();
  has_situation_ = true;
  situation_ = "When " + situation;
  publish_situation();
  tell(Happening::situation, this_test().situation.view());
  return *this;
}

Replay& Replay::closing_clause(const char* text) {
  closing_clause_ = text;
  return *this;
}

Replay& Replay::if_stuck(const std::string& observed) {
  if_stuck_ = observed;
  return *this;
}

Replay& Replay::act(const std::string& label, const void* action, void (*call)(const void*)) {
  reject_unclaimed_exception();
  if (failed_) return *this;
  if (!has_situation_) situation_ = "At `" + label + '`';
  const std::string meaning = std::exchange(if_stuck_, "");
  this_test().if_stuck =
      meaning.empty() ? '`' + label + "` never ends: every thread is left waiting" : meaning;
  publish(label + "\t<- stopped here");  // After a crash there is nobody left to tell it.

  // A label that is the end of a block is for the row after the action.
  if (label.find('{') != std::string::npos || !label.ends_with('}')) tell(Happening::action, label);
  std::exception_ptr thrown;
  const std::type_info* type = nullptr;
  try {
    call(action);
  } catch (...) {
    thrown = std::current_exception();
    type = &type_being_handled();
  }
  this_test().if_stuck = "every thread is left waiting";
  note(label);
  if (failed_ || !thrown) return *this;
  story_ += ", threw " + name_of(*type);
  publish();
  unclaimed_ = thrown;
  unclaimed_type_ = type;
  return *this;
}

Replay& Replay::note(const std::string& label) {
  const Unhooked unhooked;
  last_state_ = state_();
  return remark(label, last_state_);
}

Replay& Replay::remark(const std::string& label, const std::string& text) {
  const Unhooked unhooked;
  reject_unclaimed_exception();
  if (failed_) return *this;
  story_.append(story_.empty() ? "" : "\n").append(label).append("\t").append(text);
  publish();
  return *this;
}

Replay& Replay::result(const std::string& value) {
  reject_unclaimed_exception();
  story_ += ", gave " + value;
  publish();
  return *this;
}

Replay& Replay::expect(const std::string& state) {
  if (story_.empty()) note("at first");
  reject_unclaimed_exception();
  if (last_state_ != state) fail(state, difference(last_state_, state));
  return *this;
}

Replay& Replay::check(bool holds, const std::string& expectation, const std::string& observed) {
  reject_unclaimed_exception();
  if (!holds) fail(expectation, observed);
  return *this;
}

Replay& Replay::throws(const Kind* kind) {
  if (kind == nullptr) return check(true, "");
  if (unclaimed_ && *unclaimed_type_ != *kind->type) return claim_exception(*kind->type, nullptr);
  return claim_exception(*kind->type, [](const std::exception_ptr&) { return true; });
}

Replay& Replay::claim_exception(const std::type_info& type,
                                bool (*matches)(const std::exception_ptr&)) {
  const std::exception_ptr thrown = std::exchange(unclaimed_, nullptr);
  if (thrown && matches != nullptr && matches(thrown)) return *this;
  fail("it to throw " + name_of(type),
       thrown ? name_of(*unclaimed_type_) + " comes out instead of " + name_of(type)
              : "no exception comes out, though " + name_of(type) + " should");
  return *this;
}

void Replay::reject_unclaimed_exception() {
  if (!unclaimed_) return;
  std::string message;
  try {
    std::rethrow_exception(std::exchange(unclaimed_, nullptr));
  } catch (const std::exception& error) {
    message = std::string(", but it said \"") + error.what() + '"';
  } catch (...) {
    // It has no message to show.
  }
  fail("no exception" + message,
       name_of(*unclaimed_type_) + " comes out, though no exception should");
}

void Replay::fail(const std::string& expectation, const std::string& observed) {
  if (std::exchange(failed_, true)) return;
  const Unhooked unhooked;
  publish();
  fail_test("expected " + expectation, observed);
}

void Replay::publish_situation() const {
  if (!situation_.empty()) this_test().situation = situation_ + Circumstance::all();
}

void Replay::publish(const std::string& more) const {
  const Unhooked unhooked;
  this_test().story = more.empty() ? story_ : story_.empty() ? more : story_ + '\n' + more;
  publish_situation();
  progress.fetch_add(1, std::memory_order_relaxed);
}

}  // namespace support
