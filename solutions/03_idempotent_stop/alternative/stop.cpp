#include <utility>

#include "given/resource.hpp"

namespace lifespan {

void stop(Resource& resource) noexcept {
  const bool was_open = std::exchange(resource.open, false);
  if (was_open) resource.events->insert(resource.events->end(), "close");
}

}  // namespace lifespan
