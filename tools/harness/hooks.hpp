// Moments inside an answer that a test cannot otherwise see. The helpers in tests/support/ use
// these. All is relaxed, so that no hook orders anything that ThreadSanitizer should report.
#pragma once

#include <atomic>
#include <functional>

namespace harness {

// If set, it is called with the object of each throw on this thread.
inline thread_local const std::function<void(const void*)>* on_throw = nullptr;

// If set, it is called before each `new` on this thread, and may throw.
inline thread_local void (*on_allocation)() = nullptr;

// If set, it is called once: by the next thread that is about to sleep on a condition variable.
inline std::atomic<const std::function<void()>*> before_next_wait = nullptr;

// If set, the next std::thread that this thread starts calls it first.
inline thread_local const std::function<void()>* before_next_thread_runs = nullptr;

// A thread holds its mutex at before_wait, and at no other.
enum class Moment { before_lock, after_unlock, before_wait, after_waking };
// If set, it is asked at each moment, and may give a function for the thread to call there.
using Pause = void (*)();
inline std::atomic<Pause (*)(Moment)> on_moment = nullptr;

// While this is set, each sleep and timed wait ends at once, and the clocks jump to its end.
inline std::atomic<bool> time_is_hurried = false;

// While it is above 0, this thread is in the tests' own code, and none of the above applies to it.
inline thread_local int unhooked = 0;

}  // namespace harness
