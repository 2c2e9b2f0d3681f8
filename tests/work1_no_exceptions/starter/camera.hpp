// Step work1: no exceptions. Read docs/work/work1_no_exceptions.md first.
//
// This file is compiled with exceptions turned off. The driver's functions are in
// given/camera_driver.hpp, and Result and Error are in given/result.hpp.
//   - Camera::open(name, bytes) opens the device of that name, allocates a buffer of that size on
//     it, and starts a stream into that buffer. It returns a Camera that holds all three.
//   - If one of those calls fails, open() makes no further attempt, releases what it had acquired,
//     and returns an Error with that call's code.
//   - int grab() gives what cam_grab gives for this camera's stream.
//   - A Camera releases all three when it is destroyed. Each thing is released once, and before the
//     thing that it was made from.
//   - A Camera can be moved into a new one, which takes all three over. It can be neither copied
//     nor assigned.
//   - There is no empty Camera to fill in later: Camera camera; does not compile.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "given/camera_driver.hpp"
#include "given/result.hpp"

namespace lifespan {

class Camera {
 public:
  static Result<Camera> open(const std::string& name, std::size_t bytes) {
    // TODO: acquire the three things, and return early if one fails.
    return Error{-1};
  }

  // Moves each member. Declaring it also forbids copying and assignment.
  Camera(Camera&&) = default;

  int grab() {
    // TODO
    return 0;
  }

 private:
  // TODO: a constructor that cannot fail, and the members.
};

}  // namespace lifespan
