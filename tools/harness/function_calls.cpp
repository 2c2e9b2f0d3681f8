// What the compiler calls at each function and each branch of a traced file. It shows which
// special members run, and by which line a function is left.
#include <cstdint>

#include "harness/special_members.hpp"
#include "harness/tracer.hpp"

// The traced file is not optimised, so each of its functions has a frame pointer.
#pragma GCC diagnostic ignored "-Wframe-address"

namespace harness {
namespace {

// Calls are found by their frames, and kept on no stack: Clang tells of none that an exception
// ends. There are plain arrays here, since the linker may take any template from the traced file.
struct RunningCall {
  const void* frame;
  const void* function;
  const void* site;
  unsigned acquisitions_before;
  unsigned branches_taken;
  const void* branches[kept_branches];
};

constexpr std::size_t kept_calls = 1024;
thread_local RunningCall running_calls[kept_calls];
thread_local bool is_in_callback = false;

RunningCall& call_in(const void* frame) {
  return running_calls[reinterpret_cast<std::uintptr_t>(frame) / 16 % kept_calls];
}

}  // namespace

void on_branch() asm("__sanitizer_cov_trace_pc");
void on_branch() {
  const void* const frame = __builtin_frame_address(1);
  RunningCall& call = call_in(frame);
  if (call.frame == frame)
    call.branches[call.branches_taken++ % kept_branches] = __builtin_return_address(0);
}

void on_entry(const void* function, const void* site) asm("__cyg_profile_func_enter");
void on_entry(const void* function, const void* site) {
  if (is_in_callback || is_inside_tracer) return;
  const void* const frame = __builtin_frame_address(1);
  RunningCall& call = call_in(frame);
  const bool is_inlined = call.frame == frame && call.site == site && call.function != function;
  if (is_inlined) return;
  call = {frame, function, site, acquisitions, 0, {}};
  is_in_callback = true;
  if (const SpecialMember* const special = special_member_at(function))
    tell_of_function(Happening::enters, function, special, nullptr);
  is_in_callback = false;
}

void on_leaving(const void* function, const void* site) asm("__cyg_profile_func_exit");
void on_leaving(const void* function, const void* /*site*/) {
  if (is_in_callback || is_inside_tracer) return;
  const void* const frame = __builtin_frame_address(1);
  RunningCall& call = call_in(frame);
  if (call.frame != frame || call.function != function) return;
  call.frame = nullptr;
  is_in_callback = true;
  const SpecialMember* const special = special_member_at(function);
  if (special != nullptr || call.acquisitions_before != acquisitions) {
    const void* latest_first[kept_branches] = {};
    for (unsigned back = 0; back < kept_branches && back < call.branches_taken; ++back)
      latest_first[back] = call.branches[(call.branches_taken - 1 - back) % kept_branches];
    tell_of_function(Happening::leaves, function, special, latest_first);
  }
  is_in_callback = false;
}

}  // namespace harness
