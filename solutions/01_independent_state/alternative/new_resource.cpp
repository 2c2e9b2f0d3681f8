#include "given/resource.hpp"

namespace lifespan {

Resource new_resource() {
  Resource resource;
  resource.events.reset(new EventLog);
  resource.events->reserve(8);
  return resource;
}

}  // namespace lifespan
