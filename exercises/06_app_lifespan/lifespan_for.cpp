// Step 6: the app's lifespan. Read docs/worksheet/06_app_lifespan.md first.
//
// lifespan_for(resource) returns a lifespan, and opens nothing yet. Each run of that lifespan
//   - holds a Scope on the resource;
//   - attaches the caller's own resource to the app's state;
//   - calls serve() once.
// Whatever serve() throws passes through unchanged, and the resource closes.
#include "given/app.hpp"
#include "scope.hpp"

namespace lifespan {

Lifespan lifespan_for(Resource& resource) {
  return [](AppState& state, const Serve& serve) {
    // TODO: capture the resource in the [] above. Then hold it open, attach it, and serve.
  };
}

}  // namespace lifespan
