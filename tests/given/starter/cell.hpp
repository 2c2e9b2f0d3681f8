// Step own5. Nothing here is yours to edit.
#pragma once

#include <functional>

namespace lifespan {

// Stands for any element that needs memory of its own, such as a string: making one, copying one
// and assigning to one can all throw. It has no cheaper move.
class Cell {
 public:
  // For tests: how many exist, and a function that is called before each step that can throw.
  static inline int alive = 0;
  static inline std::function<void(const char* what)> before;

  Cell() {
    announce("making a Cell");
    ++alive;
  }
  Cell(const Cell& other) : value(other.value) {
    announce("copying a Cell");
    ++alive;
  }
  Cell& operator=(const Cell& other) {
    announce("assigning to a Cell");
    value = other.value;
    return *this;
  }
  ~Cell() { --alive; }

  int value = 0;

 private:
  static void announce(const char* what) {
    if (before) before(what);
  }
};

}  // namespace lifespan
