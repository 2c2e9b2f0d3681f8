#include "support/replay.hpp"

#include <cxxabi.h>
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <utility>

#include "harness/report.hpp"

namespace support {
namespace {

// "AlreadyOpen" or "std::runtime_error": the name as a learner writes it.
std::string name_of(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  std::string name = demangled ? demangled.get() : type.name();
  for (const std::string_view prefix : {"lifespan::", "support::", "(anonymous namespace)::"}) {
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
  }
  return name;
}

}  // namespace

std::string show(const lifespan::EventLog& events) {
  std::string list;
  for (const std::string& event : events) {
    if (!list.empty()) list += ", ";
    list += event == "open" || event == "close" ? event : '"' + event + '"';
  }
  return '[' + list + ']';
}

std::string show(const lifespan::Resource& resource) {
  return fmt::format("{} {}", resource.open ? "open" : "closed",
                     resource.events ? show(*resource.events) : "(no log: events is null)");
}

Replay::Replay(const lifespan::Resource& resource)
    : Replay([&resource] { return show(resource); }) {}

Replay::Replay(const lifespan::Resource& first, const lifespan::Resource& second)
    : Replay([&first, &second] { return show(first) + " | " + show(second); }) {}

Replay::Replay(std::function<std::string()> state) : state_(std::move(state)) {}

Replay::~Replay() { reject_unclaimed_exception(); }

Replay& Replay::act(const char* label, const void* action, void (*call)(const void*)) {
  reject_unclaimed_exception();
  if (failed_) return *this;

  // Told in advance, since after a crash there is nobody left to tell it.
  rows_.push_back({label, "<- stopped here", ""});
  harness::report("story", story());
  rows_.pop_back();

  std::exception_ptr thrown;
  std::string outcome;
  try {
    call(action);
  } catch (...) {
    thrown = std::current_exception();
    outcome = ", threw " + name_of(*abi::__cxa_current_exception_type());
  }
  note(label);
  if (failed_) return *this;
  rows_.back().outcome = outcome;
  unclaimed_ = thrown;
  return *this;
}

Replay& Replay::note(const char* label) {
  reject_unclaimed_exception();
  if (failed_) return *this;
  rows_.push_back({label, state_(), ""});
  harness::report("story", story());
  return *this;
}

Replay& Replay::result(const std::string& value) {
  reject_unclaimed_exception();
  if (!failed_) rows_.back().outcome = ", gave " + value;
  return *this;
}

Replay& Replay::expect(const char* state) {
  if (rows_.empty()) note("at first");
  return check(rows_.back().state == state, state);
}

Replay& Replay::check(bool holds, const char* expectation) {
  reject_unclaimed_exception();
  if (!holds) fail(expectation);
  return *this;
}

Replay& Replay::claim_exception(const std::type_info& type,
                                bool (*matches)(const std::exception_ptr&)) {
  const std::exception_ptr thrown = std::exchange(unclaimed_, nullptr);
  if (!thrown || !matches(thrown)) fail("it to throw " + name_of(type));
  return *this;
}

void Replay::reject_unclaimed_exception() {
  if (!unclaimed_) return;
  std::string message;
  try {
    std::rethrow_exception(std::exchange(unclaimed_, nullptr));
  } catch (const std::exception& error) {
    message = fmt::format(", but it said \"{}\"", error.what());
  } catch (...) {
    // It has no message to show.
  }
  fail("no exception" + message);
}

void Replay::fail(const std::string& expectation) {
  if (std::exchange(failed_, true)) return;
  const std::string text = story();
  const std::string mark = "<- expected " + expectation;
  const std::size_t last_row_width = text.size() - (text.rfind('\n') + 1);
  const bool fits = last_row_width + mark.size() <= 72;
  ADD_FAILURE() << text << (fits ? "   " : "\n    ") << mark;
  harness::end_failed_test();
}

std::string Replay::story() const {
  std::size_t width = 0;
  for (const Row& row : rows_) width = std::max(width, row.label.size());
  std::string text;
  for (const Row& row : rows_) {
    if (!text.empty()) text += '\n';
    text += fmt::format("{:{}}   {}{}", row.label, width, row.state, row.outcome);
  }
  return text;
}

}  // namespace support
