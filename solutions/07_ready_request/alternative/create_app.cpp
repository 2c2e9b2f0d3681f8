#include "given/app.hpp"

namespace lifespan {

namespace {

Response ready(AppState& state) {
  const Readiness readiness = read(state.resource());
  return json_response(readiness);
}

}  // namespace

App create_app(Resource& resource) {
  App app([lifespan = lifespan_for(resource)](AppState& state, const Serve& serve) {
    lifespan(state, serve);
  });
  app.get("/ready", ready);
  return app;
}

}  // namespace lifespan
