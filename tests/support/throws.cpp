#include "support/throws.hpp"

#include <typeinfo>
#include <utility>

#include "support/events.hpp"
#include "support/hook.hpp"

namespace support {
namespace {

thread_local const std::function<void(const void*)>* watcher = nullptr;

}  // namespace

ThrowWatcher::ThrowWatcher(std::function<void(const void*)> on_throw)
    : on_throw_(std::move(on_throw)) {
  watcher = &on_throw_;
}

ThrowWatcher::~ThrowWatcher() { watcher = nullptr; }

HOOK(void, throw, "__cxa_throw", void* exception, void* type, void (*destroy)(void*)) {
  if (watcher != nullptr) (*watcher)(exception);
  tell(Happening::thrown, static_cast<const std::type_info*>(type)->name());
  real_throw(exception, type, destroy);
}

}  // namespace support
