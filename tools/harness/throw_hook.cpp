#include "harness/throw_hook.hpp"

namespace harness {

// The linker's --wrap sends every throw in a test binary through here.
[[noreturn]] void real_throw(void*, void*, void (*)(void*)) asm("__real___cxa_throw");
[[noreturn]] void hooked_throw(void*, void*, void (*)(void*)) asm("__wrap___cxa_throw");

void hooked_throw(void* exception, void* type, void (*destroy)(void*)) {
  if (on_throw != nullptr) (*on_throw)(exception);
  real_throw(exception, type, destroy);
}

}  // namespace harness
