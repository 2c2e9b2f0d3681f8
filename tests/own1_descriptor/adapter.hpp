// The learner's Descriptor, as the tests see it. Only adapter.cpp includes descriptor.hpp, so a
// save does not recompile the tests, and a class that is half written still builds.
#pragma once

#include <memory>
#include <string>

namespace lifespan::own1 {

struct Abilities {
  bool construct;
  bool get;
  bool close;
  bool copy_construct;
  bool copy_assign;
  bool move;
};

extern const Abilities can;

// Call each only if the Descriptor can do that.
struct Box;
Box* construct(const std::string& path, int flags);
int get(const Box& box);
void close_early(Box& box);
void destroy(Box* box);

}  // namespace lifespan::own1
