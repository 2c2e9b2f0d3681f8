#include "adapter.hpp"

#include <type_traits>
#include <utility>

#include "worker.hpp"

namespace lifespan::adapter {
namespace {

// A template, so that what the class lacks is never compiled.
template <class W>
constexpr Operations operations_of() {
  Operations found{};
  if constexpr (std::is_constructible_v<W, Handle, CleanUp>) {
    found.construct = [](Handle&& handle, CleanUp&& clean_up) -> void* {
      return new W(std::move(handle), std::move(clean_up));
    };
    found.destroy = [](void* worker) { delete static_cast<W*>(worker); };
  }
  if constexpr (requires(W & worker) { worker.submit(1); }) {
    found.submit = [](void* worker, int job) { static_cast<W*>(worker)->submit(job); };
  }
  if constexpr (requires(W & worker) { worker.stop(); }) {
    found.stop = [](void* worker) { static_cast<W*>(worker)->stop(); };
  }
  return found;
}

}  // namespace

const Operations can = operations_of<Worker>();

}  // namespace lifespan::adapter
