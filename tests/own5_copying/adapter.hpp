// The learner's Buffer, as the tests see it. Only adapter.cpp includes buffer.hpp, so a save does
// not recompile the tests, and a class that is half written still builds.
#pragma once

#include <cstddef>

#include "given/cell.hpp"

namespace lifespan::buffer_adapter {

// What the class cannot do is null. An assignment is true if it returned its target.
struct Operations {
  void* (*make)(std::size_t size);
  void (*destroy)(void* buffer);
  std::size_t (*size)(const void* buffer);
  int (*read)(const void* buffer, std::size_t index);
  void (*write)(void* buffer, std::size_t index, int value);
  void* (*copy)(const void* source);
  void* (*move)(void* source);
  bool (*copy_assign)(void* target, const void* source);
  bool (*move_assign)(void* target, void* source);
  void (*swap)(void* first, void* second);
  bool move_is_noexcept;
  bool move_assign_is_noexcept;
  bool swap_is_noexcept;
};

extern const Operations can;

}  // namespace lifespan::buffer_adapter
