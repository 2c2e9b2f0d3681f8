// Step 1: independent state. Read docs/worksheet/01_independent_state.md first.
//
// new_resource() returns a resource that
//   - is closed;
//   - has an empty log, which no other call shares.
#include "given/resource.hpp"

namespace lifespan {

Resource new_resource() {
  // TODO: this resource has no log yet. Give it one of its own.
  return Resource{};
}

}  // namespace lifespan
