// The learner's Camera, as the tests see it. Only adapter.cpp includes camera.hpp, and only that is
// compiled without exceptions.
#pragma once

#include <cstddef>
#include <string>

namespace lifespan::work1 {

struct Abilities {
  bool be_empty;
  bool copy;
  bool assign;
};

extern const Abilities can;

struct Box;
// Null if open() gives an error, which is then put in `code`.
Box* open_camera(const std::string& name, std::size_t bytes, int& code);
Box* move_construct(Box& from);
int grab(Box& box);
void destroy(Box* box);

}  // namespace lifespan::work1
