// Two moments inside an answer that a test cannot otherwise see.
#pragma once

#include <atomic>
#include <functional>

namespace harness {

// If set, it is called with the object of each throw on this thread.
inline thread_local const std::function<void(const void*)>* on_throw = nullptr;

// If set, it is called once: by the next thread that is about to sleep on a condition variable.
inline std::atomic<const std::function<void()>*> before_next_wait = nullptr;

}  // namespace harness
