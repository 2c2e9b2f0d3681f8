// Step own8. Nothing here is yours to edit.
#pragma once

namespace lifespan {

// A playlist's picture. Imagine that it is too large to copy.
class Cover {
 public:
  static inline int alive = 0;  // For tests.

  Cover() { ++alive; }
  ~Cover() { --alive; }
  Cover(const Cover&) = delete;
  Cover& operator=(const Cover&) = delete;
};

}  // namespace lifespan
