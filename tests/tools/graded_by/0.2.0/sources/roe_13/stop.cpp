#include "given/resource.hpp"

namespace lifespan {

// Clean-up paths overlap, so a second call is ordinary and not an error.
void stop(Resource& resource) noexcept {
  if (!resource.open) return;
  resource.open = false;
  resource.events->push_back("close");
}

}  // namespace lifespan
