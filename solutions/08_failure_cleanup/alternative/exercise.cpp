#include <exception>
#include <stdexcept>
#include <string>

#include "given/app.hpp"

namespace lifespan {

// The same behaviour by hand: hold the failure, shut down, and then throw it again.
std::string exercise(Resource& resource, bool fail) {
  TestClient client{create_app(resource)};
  std::string body;
  std::exception_ptr failure;
  try {
    body = client.get("/ready").body;
    if (fail) throw std::range_error("as asked");
  } catch (...) {
    failure = std::current_exception();
  }
  client.close();
  if (failure) std::rethrow_exception(failure);
  return body;
}

}  // namespace lifespan
