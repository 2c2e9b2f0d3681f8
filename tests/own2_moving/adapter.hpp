// The learner's UniqueFd, as the tests see it. Only adapter.cpp includes unique_fd.hpp, so a save
// does not recompile the tests, and a class that is half written still builds.
#pragma once

namespace lifespan::own2 {

struct Abilities {
  bool construct;
  bool convert_implicitly;
  bool get;
  bool release;
  bool copy_construct;
  bool copy_assign;
  bool move_construct;
  bool move_assign;
  bool move_construct_noexcept;
  bool move_assign_noexcept;
};

extern const Abilities can;

// Call each only if the UniqueFd can do that.
struct Box;
Box* construct();
Box* construct(int number);
Box* move_construct(Box& from);
// True if it returns a reference to the target.
bool move_assign(Box& to, Box& from);
int get(const Box& box);
int release(Box& box);
void destroy(Box* box);

}  // namespace lifespan::own2
