// The learner's Scope, as the tests see it. Only adapter.cpp includes scope.hpp, so a save does not
// recompile the tests, and a class that is half written still builds.
#pragma once

#include "given/resource.hpp"

namespace lifespan::adapter {

struct Abilities {
  bool construct;
  bool give_resource;
  bool give_resource_as_declared;
  bool convert_implicitly;
  bool copy_construct;
  bool copy_assign;
  bool move_construct;
  bool move_assign;
};

extern const Abilities can;

// Call each only if the Scope can do that.
struct Box;
Box* construct(Resource& resource);
Box* move_construct(Box& from);
void move_assign(Box& to, Box& from);
const Resource& resource_of(Box& box);
void destroy(Box* box);

}  // namespace lifespan::adapter
