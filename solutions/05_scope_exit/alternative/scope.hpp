#pragma once

#include <utility>

#include "given/resource.hpp"

namespace lifespan {

// A Scope that can be moved. A null pointer marks one that has been moved from.
class Scope {
 public:
  explicit Scope(Resource& resource) : held_(&resource) { start(resource); }
  ~Scope() { let_go(); }

  Scope(Scope&& other) noexcept : held_(std::exchange(other.held_, nullptr)) {}
  Scope& operator=(Scope&& other) noexcept {
    Resource* const taken = std::exchange(other.held_, nullptr);
    let_go();
    held_ = taken;
    return *this;
  }

  Resource& resource() const { return *held_; }

 private:
  void let_go() noexcept {
    if (held_ != nullptr) stop(*held_);
  }

  Resource* held_;
};

}  // namespace lifespan
