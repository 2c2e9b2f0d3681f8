#include "given/app.hpp"
#include "scope.hpp"

namespace lifespan {

// The lifespan keeps a reference, so `resource` must outlive it.
Lifespan lifespan_for(Resource& resource) {
  return [&resource](AppState& state, const Serve& serve) {
    const Scope scope(resource);
    state.attach(scope.resource());
    serve();
  };
}

}  // namespace lifespan
