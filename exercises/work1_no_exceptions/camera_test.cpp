// Your own tests for step work1. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt work1
#include <gtest/gtest.h>

#include <string>

#include "camera.hpp"
#include "given/camera_rig.hpp"

namespace lifespan {
namespace {

TEST(MyCamera, AnOpenCameraHoldsAllThree) {
  CameraRig rig;
  const Result<Camera> camera = Camera::open("front", 64);
  EXPECT_TRUE(camera.has_value());
  EXPECT_EQ(rig.held(), "[device, buffer, stream]");
}

// TODO: nothing fails in the test above, and it never looks after the camera has gone. Set
// rig.error_for to a lambda, and look at rig.held() and rig.misuse: see given/camera_rig.hpp.

}  // namespace
}  // namespace lifespan
