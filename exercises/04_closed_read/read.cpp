#include "given/resource.hpp"

namespace lifespan {

// A caller can overlook {.ready = false}, but not an exception.
Readiness read(const Resource& resource) {
  if (!resource.open) throw ResourceClosed();
  return {.ready = true};
}

}  // namespace lifespan
