#include <stdexcept>
#include <string>

#include "given/app.hpp"

namespace lifespan {

// On a throw, the client's destructor shuts down. On success close() does, because it can report
// a failed shutdown and a destructor cannot.
std::string exercise(Resource& resource, bool fail) {
  TestClient client(create_app(resource));
  const Response response = client.get("/ready");
  if (response.status != 200) throw std::runtime_error("GET /ready failed: " + response.body);
  if (fail) throw std::runtime_error("failed on purpose");
  client.close();
  return response.body;
}

}  // namespace lifespan
