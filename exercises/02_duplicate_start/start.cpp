// Step 2: no duplicate start. Read docs/worksheet/02_duplicate_start.md first.
//
// start(resource)
//   - if it is open: throws AlreadyOpen, and changes nothing;
//   - otherwise: opens it, and appends "open" to the log that it already has.
// A resource that has been closed can start again.
#include "given/resource.hpp"

namespace lifespan {

void start(Resource& resource) {
  // TODO: refuse a resource that is open; open one that is closed.
}

}  // namespace lifespan
