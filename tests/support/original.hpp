// A function that the program defines takes the place of the C library's, for shared libraries too.
// This finds the one that would have been called.
#pragma once

#include <dlfcn.h>

#include <cerrno>
#include <cstring>

#include "support/sanitizers.hpp"
#include "support/unhooked.hpp"

namespace support {

class Original {
 public:
  constexpr explicit Original(const char* name) : name(name) {}

  template <class Result, class... Arguments>
  Result call(Arguments... arguments) {
    void* function = __atomic_load_n(&function_, __ATOMIC_RELAXED);
    if (function == nullptr) __atomic_store_n(&function_, function = find(), __ATOMIC_RELAXED);
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

  const char* const name;

 private:
  void* find() const {
    const Unhooked unhooked;
    const int errno_before = errno;
    void* function = nullptr;
    // Clang links a sanitizer into the program itself, so its version is not the next one.
    if (has_sanitizer() && dlsym(RTLD_NEXT, "__sanitizer_set_death_callback") == nullptr) {
      char checked[64] = "__interceptor_";
      function = dlsym(RTLD_DEFAULT, std::strncat(checked, name, 40));
    }
    if (function == nullptr) function = dlsym(RTLD_NEXT, name);
    errno = errno_before;
    return function;
  }

  void* function_ = nullptr;
};

}  // namespace support
