// Step 7: a real request. Read docs/worksheet/07_ready_request.md first.
//
// create_app(resource) returns an app that
//   - has lifespan_for(resource) as its lifespan;
//   - answers each GET /ready with json_response() of read() of the resource in the app's state.
#include "given/app.hpp"

namespace lifespan {

App create_app(Resource& resource) {
  // TODO: give the app its lifespan, and a handler for GET /ready.
  App app;
  return app;
}

}  // namespace lifespan
