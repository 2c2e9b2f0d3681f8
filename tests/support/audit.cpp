#include "support/audit.hpp"

#include <cstdio>
#include <utility>

#include "support/allocation_hooks.hpp"
#include "support/failures.hpp"
#include "support/last_words.hpp"
#include "support/quiet.hpp"

namespace support {
namespace {

Audit* current = nullptr;

// Sets a variable until the end of the block.
template <class Value>
class Temporarily {
 public:
  Temporarily(Value& variable, Value value)
      : variable_(variable), before_(std::exchange(variable, value)) {}
  ~Temporarily() { variable_ = before_; }
  Temporarily(const Temporarily&) = delete;
  Temporarily& operator=(const Temporarily&) = delete;

 private:
  Value& variable_;
  Value before_;
};

}  // namespace

Audit::Audit(NewProbe probe)
    : failed_before_(this_test().failed),
      system_(heap_, [this](const auto& describe) { return is_turn_of(describe); }) {
  if (!hook_new(probe)) {
    fail_for_want_of_hook("no allocation can be made to fail");
  } else if (!system_.is_hooked()) {
    fail_for_want_of_hook("malloc or the system calls cannot be seen");
  }
  current = this;
  prepare_last_words();
  afterword = [] {
    const std::string place = current->has_injected() ? current->injected_at_.place() : "";
    if (!place.empty()) std::printf("That call is%s.\n", place.c_str());
    if (current->has_injected() && current->injected_->failure.starts_with("throws"))
      std::puts("No exception can leave a destructor or a noexcept function. Is it in one?");
    std::fflush(stdout);
  };
}

Audit::~Audit() {
  afterword = nullptr;
  this_test().story = "";
  this_test().point = "";
}

bool Audit::has_failed() const { return this_test().failed != failed_before_; }

bool Audit::is_turn_of(const Callable<Injection()>& describe) {
  if (!is_attempting_ || ++points_reached_ != turn_) return false;
  injected_ = describe();
  injected_at_ = Stack::here();
  this_test().situation = situation("");
  this_test().point = "failure point " + std::to_string(turn_) + " of " + std::to_string(points_) +
                      ": " + injected_->call + ' ' + injected_->failure;
  return true;
}

std::string Audit::situation(const std::string& place) const {
  if (!injected_) return story_.empty() ? "When nothing fails" : "After those steps";
  return "When " + injected_->call + place + ' ' + injected_->failure + " (failure point " +
         std::to_string(turn_) + " of " + std::to_string(points_) + ')';
}

bool Audit::attempt(const Scenario& work) {
  const Temporarily attempting(is_attempting_, true);
  const Temporarily<bool (*)(bool)> hooked(allocation_fails, [](bool can_throw) {
    // Nearly every call is not the one, and this is the quick way to say so.
    if (current->points_reached_ + 1 != current->turn_) return ++current->points_reached_, false;
    // libstdc++ calls the program's copy of a template, even from its noexcept functions.
    if (Stack::here().calls_in_shared_libstdcxx() > current->calls_in_libstdcxx_before_)
      return ++current->points_reached_, false;
    return current->is_turn_of([can_throw] {
      return Injection{"`new`", can_throw ? "throws std::bad_alloc" : "gives null"};
    });
  });
  try {
    work();
    return true;
  } catch (...) {
    return false;
  }
}

void Audit::add_row(const char* label) {
  const Unhooked unhooked;
  this_test().story = story_.append(story_.empty() ? "    " : "\n    ").append(label);
}

void Audit::fail(const std::string& observed) {
  const Unhooked unhooked;
  if (has_failed()) return;
  this_test().point = "";
  this_test().situation = situation(injected_ ? injected_at_.place() : "");
  fail_test("", observed);
}

Audit::Counts Audit::held() const {
  return {system_.descriptors(), system_.pages(), heap_.blocks()};
}

void Audit::run(const Scenario& scenario) {
  const Quiet quiet;
  story_.clear();
  injected_.reset();
  points_reached_ = 0;
  this_test().story = "";
  this_test().point = "";
  this_test().situation = situation("");
  {
    const Temporarily hooked(unhooked, 0);
    scenario();
  }
  if (const std::string misuse = system_.end_run(); !misuse.empty()) fail(misuse);
  if (const std::optional<Stack> stack = heap_.end_run())
    fail("memory is freed a second time" + stack->place());
}

std::optional<int> Audit::growth(const Scenario& scenario, int runs, std::size_t least) {
  const Counts before = held();
  for (int count = 0; count < runs && !has_failed(); ++count) run(scenario);
  if (runs > 1) system_.wait_for_threads();
  const Counts after = held();
  for (const int kind : {descriptors, pages, blocks}) {
    if (after.at(kind) >= before.at(kind) + least && !has_failed()) return kind;
  }
  return std::nullopt;
}

bool Audit::is_clean(const Scenario& scenario) {
  // A cache or a pool is full after some runs. A leak goes on.
  if (growth(scenario, 1, 1) && growth(scenario, 2, 1) && growth(scenario, 16, 8)) {
    if (const std::optional<int> kind = growth(scenario, 16, 8)) report_leak(scenario, *kind);
  }
  return !has_failed();
}

void Audit::report_leak(const Scenario& scenario, int kind) {
  std::string leak;
  for (int tries = 0; tries < 2 && leak.empty(); ++tries) {
    // What a run only keeps until the next is gone after those that follow it.
    for (const bool noting : {true, false, false}) {
      heap_.note_places(noting);
      system_.note_places(noting);
      run(scenario);
      system_.wait_for_threads();
    }
    if (kind == descriptors) leak = system_.open_descriptor();
    if (kind == pages) leak = system_.mapping();
    if (const HeapWatch::Noted noted = heap_.noted(); kind == blocks && noted.blocks > 0) {
      const std::string place = noted.oldest.place();
      const bool is_one = noted.blocks == 1;
      leak = (is_one ? "a block" : std::to_string(noted.blocks) + " blocks") + " of memory " +
             (is_one ? "is" : "are") + " never freed (" + std::to_string(noted.bytes) +
             (noted.bytes == 1 ? " byte)" : " bytes)");
      if (!place.empty()) leak += (is_one ? ". It" : ". The first") + (" was allocated" + place);
    }
  }
  fail(leak.empty() ? "more is held after each run than before it" : leak);
}

bool Audit::is_clean_whatever_fails(const Scenario& scenario) {
  // The first run may fill a cache, and so have more points than any other.
  if (!is_clean(scenario) || !is_clean(scenario)) return false;
  points_ = points_reached_;
  for (turn_ = 1; turn_ <= std::min(points_, most_failure_points) && is_clean(scenario); ++turn_)
    ++this_test().tried.failure_points;
  turn_ = 0;
  if (!has_failed()) say_what_was_left_out(points_);
  return !has_failed();
}

}  // namespace support
