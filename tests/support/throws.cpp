#include "support/throws.hpp"

#include <utility>

namespace support {
namespace {

thread_local const std::function<void(const void*)>* watching = nullptr;

}  // namespace

ThrowWatcher::ThrowWatcher(std::function<void(const void*)> on_throw)
    : on_throw_(std::move(on_throw)) {
  watching = &on_throw_;
}

ThrowWatcher::~ThrowWatcher() { watching = nullptr; }

// The linker's --wrap sends every throw through here.
[[noreturn]] void real_throw(void*, void*, void (*)(void*)) asm("__real___cxa_throw");
[[noreturn]] void watched_throw(void*, void*, void (*)(void*)) asm("__wrap___cxa_throw");

void watched_throw(void* exception, void* type, void (*destroy)(void*)) {
  if (watching != nullptr) (*watching)(exception);
  real_throw(exception, type, destroy);
}

}  // namespace support
