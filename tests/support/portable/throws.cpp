// Standard C++ cannot see a throw, so each system has a few lines of its own.
#include "support/throws.hpp"

#ifdef _WIN32
#include <windows.h>

void support::ThrowWatcher::hook_throws() {
  [[maybe_unused]] static const void* const once =
      AddVectoredExceptionHandler(1, [](EXCEPTION_POINTERS* raised) -> LONG {
        constexpr DWORD by_microsoft = 0xE06D7363;
        constexpr DWORD by_mingw = 0x20474343;
        const DWORD code = raised->ExceptionRecord->ExceptionCode;
        if (code == by_microsoft || code == by_mingw) tell(nullptr);
        return EXCEPTION_CONTINUE_SEARCH;
      });
}

#else
#include <dlfcn.h>

#include <typeinfo>

void support::ThrowWatcher::hook_throws() {}  // The program's own definition, below, comes first.

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void __cxa_throw(void* exception, void* type, void (*destroy)(void*)) {
  support::ThrowWatcher::tell(exception);
  reinterpret_cast<decltype(&__cxa_throw)>(dlsym(RTLD_NEXT, "__cxa_throw"))(exception, type,
                                                                            destroy);
  __builtin_unreachable();
}
#endif
