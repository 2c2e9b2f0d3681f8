// Step 5: RAII on exceptions. Read docs/worksheet/05_scope_exit.md first.
//
// A Scope keeps a resource open for as long as it lives.
//   - explicit Scope(Resource&) starts the resource. If that throws, nothing is stopped.
//   - Resource& resource() const returns that same object.
//   - Every way out of the block stops it, and exceptions pass through unchanged.
//   - A Scope can be neither copy-constructed nor copy-assigned.
#pragma once

#include "given/resource.hpp"

namespace lifespan {

class Scope {
 public:
  // TODO: write the whole class.
};

}  // namespace lifespan
