#include "given/resource.hpp"

namespace lifespan {

// Appending can throw and setting the flag cannot. In this order, a failure leaves it closed.
void start(Resource& resource) {
  if (resource.open) throw AlreadyOpen();
  resource.events->push_back("open");
  resource.open = true;
}

}  // namespace lifespan
