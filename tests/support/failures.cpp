#include "support/failures.hpp"

#include "harness/this_test.hpp"
#include "support/replay.hpp"
#include "support/unhooked.hpp"

namespace support {
namespace {

thread_local Failures* allocating = nullptr;

}  // namespace

bool Failures::is_turn_of(const std::string& what) {
  if (--points_left_ != 0) return false;
  const Unhooked unhooked;
  failed_ = what;
  if (Replay::current() != nullptr)
    Replay::current()->when(what + " fails").remark("  " + what, "fails");
  return true;
}

void Failures::point(const std::string& what) {
  if (--points_left_ != 0) return;
  const Unhooked unhooked;
  failed_ = what;
  thrown_ = &kind_;
  const std::string event = "throws " + name_of(*kind_.type);
  if (Replay::current() != nullptr)
    Replay::current()->when(what + ' ' + event).remark("  " + what, event);
  kind_.raise();
}

Failures::OfAllocations::OfAllocations(Failures& failures) {
  allocating = &failures;
  harness::on_allocation = [] {
    const Unhooked unhooked;
    if (!allocating->is_turn_of("an allocation")) return;
    allocating->thrown_ = &kind<std::bad_alloc>;
    throw std::bad_alloc();
  };
}

Failures::OfAllocations::~OfAllocations() { harness::on_allocation = nullptr; }

void every_failure_point(const std::function<void(Failures&)>& run, std::span<const Kind> kinds) {
  harness::TestReport& test = harness::this_test();
  for (int turn = 1;; ++turn, ++test.tried.failure_points) {
    for (const Kind& kind : kinds) {
      const harness::QuietUnlessFailing quiet;
      Failures failures(turn, kind);
      run(failures);
      if (test.failed != 0 || failures.failed().empty()) return;
      if (failures.thrown() != &kind) break;  // This point has only one way to fail.
    }
  }
}

}  // namespace support
