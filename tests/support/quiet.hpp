#pragma once

namespace support {

// One run of a sweep, or a test that calls the code hundreds of times. While it lives, a listener
// may hold back what is printed, and show it only if the test ends there.
class Quiet {
 public:
  Quiet();
  ~Quiet();
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;
};

}  // namespace support
