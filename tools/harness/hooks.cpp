// The linker's --wrap, in cmake/Toolchain.cmake, sends these two calls through here.
#include "harness/hooks.hpp"

namespace harness {

[[noreturn]] void real_throw(void*, void*, void (*)(void*)) asm("__real___cxa_throw");
[[noreturn]] void hooked_throw(void*, void*, void (*)(void*)) asm("__wrap___cxa_throw");

void hooked_throw(void* exception, void* type, void (*destroy)(void*)) {
  if (on_throw != nullptr) (*on_throw)(exception);
  real_throw(exception, type, destroy);
}

// std::condition_variable::wait(std::unique_lock<std::mutex>&)
void real_wait(void*,
               void*) asm("__real__ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE");
void hooked_wait(void*,
                 void*) asm("__wrap__ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE");

void hooked_wait(void* condition, void* lock) {
  // Relaxed, so that the hook orders nothing that ThreadSanitizer should report.
  if (before_next_wait.load(std::memory_order_relaxed) != nullptr) {
    if (const auto* const hook = before_next_wait.exchange(nullptr)) (*hook)();
  }
  real_wait(condition, lock);
}

}  // namespace harness
