#include "given/app.hpp"

namespace lifespan {

// The same behaviour with no guard: correct, but with two ways out to keep in step.
Lifespan lifespan_for(Resource& resource) {
  return [held = &resource](AppState& state, const Serve& serve) {
    state.attach(*held);
    start(*held);
    try {
      serve();
    } catch (...) {
      stop(*held);
      throw;
    }
    stop(*held);
  };
}

}  // namespace lifespan
