// Apart from failures.cpp, so that a test which fails no allocation links no hook.
#include "support/allocation_hooks.hpp"
#include "support/failures.hpp"
#include "support/record.hpp"

namespace support {
namespace {

thread_local Failures* allocating = nullptr;

}  // namespace

Failures::OfAllocations::OfAllocations(Failures& failures, NewProbe probe) {
  failures.note_hook();
  if (!hook_new(probe)) fail_for_want_of_hook("no allocation can be made to fail");
  allocating = &failures;
  allocation_fails = [](bool can_throw) {
    if (!can_throw || !allocating->is_turn_of("an allocation")) return false;
    allocating->thrown_ = &kind<std::bad_alloc>;
    return true;
  };
}

Failures::OfAllocations::~OfAllocations() { allocation_fails = nullptr; }

}  // namespace support
