#include "support/throws.hpp"

#include <typeinfo>

#include "support/events.hpp"
#include "support/hook.hpp"

namespace support {

void ThrowWatcher::hook_throws() {}  // The linker has.

HOOK(void, throw, "__cxa_throw", void* exception, void* type, void (*destroy)(void*)) {
  ThrowWatcher::tell(exception);
  tell(Happening::thrown, static_cast<const std::type_info*>(type)->name());
  real_throw(exception, type, destroy);
}

}  // namespace support
