#include "given/app.hpp"

namespace lifespan {

// The app keeps a reference, so `resource` must outlive it.
App create_app(Resource& resource) {
  App app(lifespan_for(resource));
  app.get("/ready", [](AppState& state) { return json_response(read(state.resource())); });
  return app;
}

}  // namespace lifespan
