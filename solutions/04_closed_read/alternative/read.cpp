#include "given/resource.hpp"

namespace lifespan {

Readiness read(const Resource& resource) {
  struct NotStarted : ResourceClosed {
    NotStarted() : ResourceClosed("start it first") {}
  };
  if (resource.open) return Readiness{resource.open};
  throw NotStarted();
}

}  // namespace lifespan
