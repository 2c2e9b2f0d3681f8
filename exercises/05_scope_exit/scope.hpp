#pragma once

#include "given/resource.hpp"

namespace lifespan {

// Keeps a resource open until the end of the block, however the block ends:
//
//   const Scope scope(resource);  // start()
//   if (done) return;             // stop()
//   may_throw();                  // stop(), and the exception goes on
//
// If start() throws, the object never exists, so its destructor does not run.
class Scope {
 public:
  [[nodiscard]] explicit Scope(Resource& resource) : resource_(resource) { start(resource_); }
  ~Scope() { stop(resource_); }

  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  Resource& resource() const { return resource_; }

 private:
  Resource& resource_;
};

}  // namespace lifespan
