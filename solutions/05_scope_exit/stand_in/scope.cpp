#include "scope.hpp"

#include <utility>

namespace lifespan {

Scope::Scope(Resource& resource) : held_(&resource) { start(resource); }

Scope::Scope(Scope&& other) noexcept : held_(std::exchange(other.held_, nullptr)) {}

Scope::~Scope() {
  if (held_ != nullptr) stop(*held_);
}

Resource& Scope::resource() const { return *held_; }

}  // namespace lifespan
