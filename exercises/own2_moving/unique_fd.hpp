// Step own2: moving. Read docs/ownership/own2_moving.md first.
//
// A UniqueFd owns one descriptor, or nothing, and can hand it on.
//   - explicit UniqueFd(int) takes over a descriptor, which may be 0, and the destructor closes it.
//     UniqueFd() owns nothing. int get() const gives the descriptor, or -1 for nothing.
//   - Moving into a new UniqueFd hands over the same descriptor, and leaves the source owning
//     nothing.
//   - Move assignment closes what the target owned, at once, and then does the same. It returns the
//     target, by reference.
//   - Moving a UniqueFd to itself changes nothing.
//   - int release() gives what get() would, and leaves the object owning nothing. It closes
//     nothing.
//   - Both moves are noexcept. A UniqueFd can be neither copy-constructed nor copy-assigned.
#pragma once

#include <unistd.h>

#include <utility>

namespace lifespan {

class UniqueFd {
 public:
  UniqueFd() = default;
  explicit UniqueFd(int number) : number_(number) {}

  // TODO: the destructor, the move constructor, move assignment and release().

  int get() const { return number_; }

 private:
  int number_ = -1;
};

}  // namespace lifespan
