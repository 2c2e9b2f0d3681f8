// Step 4: no reads when closed. Read docs/worksheet/04_closed_read.md first.
//
// read(resource)
//   - if it is closed: throws ResourceClosed;
//   - otherwise: returns a Readiness whose `ready` is true.
// It never changes the resource or its log.
#include "given/resource.hpp"

namespace lifespan {

Readiness read(const Resource& resource) {
  // TODO: refuse a closed resource; say that an open one is ready.
  return Readiness{};
}

}  // namespace lifespan
