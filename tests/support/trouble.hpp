#pragma once

#include <stdexcept>

namespace support {

// What the tests throw. Having a type of its own shows up any code that swaps it for another.
struct Trouble : std::runtime_error {
  using std::runtime_error::runtime_error;
  Trouble() : std::runtime_error("trouble") {}
};

}  // namespace support
