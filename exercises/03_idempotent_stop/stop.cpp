// Step 3: idempotent stop. Read docs/worksheet/03_idempotent_stop.md first.
//
// stop(resource)
//   - if it is open: closes it, and appends "close" to its log;
//   - otherwise: does nothing.
#include "given/resource.hpp"

namespace lifespan {

void stop(Resource& resource) noexcept {
  // TODO: close the resource, unless it is closed already.
}

}  // namespace lifespan
