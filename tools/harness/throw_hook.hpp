#pragma once

#include <functional>

namespace harness {

// If set, it is called with the object of each throw on this thread.
inline thread_local const std::function<void(const void*)>* on_throw = nullptr;

}  // namespace harness
