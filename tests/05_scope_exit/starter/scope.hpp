// Step 5: RAII on exceptions. Read docs/worksheet/05_scope_exit.md first.
//
// A Scope keeps a resource open for as long as it lives.
//   - explicit Scope(Resource&) starts the resource. If that throws, nothing is stopped.
//   - Resource& resource() const returns that same object.
//   - Every way out of the block stops it, and exceptions pass through unchanged.
//   - A Scope can be neither copy-constructed nor copy-assigned.
//   - Moving is optional. If you allow it, the Scope that takes a resource over is the one that
//     closes it, and each resource still closes exactly once. Assigning over a Scope closes its
//     old resource, at the latest when the source of the move is destroyed.
#pragma once

#include "given/resource.hpp"

namespace lifespan {

class Scope {
 public:
  // TODO: write the whole class.
};

}  // namespace lifespan
