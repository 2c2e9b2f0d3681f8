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

TEST(MyCamera, ItReleasesInOrder) {
  CameraRig rig;
  EXPECT_TRUE(Camera::open("front", 64).has_value());
  EXPECT_EQ(rig.held(), "[]");
  EXPECT_EQ(rig.misuse, "");
}

TEST(MyCamera, EachFailureLeavesNothingAndGivesItsCode) {
  for (const char* const failing : {"device", "buffer", "stream"}) {
    CameraRig rig;
    rig.error_for = [&](const std::string& kind) { return kind == failing ? -7 : 0; };
    const Result<Camera> camera = Camera::open("front", 64);
    ASSERT_FALSE(camera.has_value());
    EXPECT_EQ(camera.error().code, -7);
    EXPECT_EQ(rig.held(), "[]");
    EXPECT_EQ(rig.misuse, "");
  }
}

}  // namespace
}  // namespace lifespan
