// Another right answer: the resource is read on a thread of its own.
#include <future>

#include "given/app.hpp"

namespace lifespan {

App create_app(Resource& resource) {
  App app(lifespan_for(resource));
  app.get("/ready", [](AppState& state) {
    auto reading = std::async(std::launch::async, [&state] { return read(state.resource()); });
    return json_response(reading.get());
  });
  return app;
}

}  // namespace lifespan
