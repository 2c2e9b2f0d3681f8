#pragma once

#include <cstddef>
#include <string>
#include <utility>

#include "given/camera_driver.hpp"
#include "given/result.hpp"

namespace lifespan {

// The factory fills in a private, empty Camera, whose destructor releases whatever it has by then.
class Camera {
 public:
  static Result<Camera> open(const std::string& name, std::size_t bytes) {
    Camera camera;
    int code = cam_open(name.c_str(), &camera.device_);
    if (code == 0) code = cam_allocate(camera.device_, bytes, &camera.buffer_);
    if (code == 0) code = cam_start(camera.buffer_, &camera.stream_);
    if (code != 0) return Error{code};
    return camera;
  }

  Camera(Camera&& other) noexcept
      : device_(std::exchange(other.device_, nullptr)),
        buffer_(std::exchange(other.buffer_, nullptr)),
        stream_(std::exchange(other.stream_, nullptr)) {}

  ~Camera() {
    if (stream_ != nullptr) cam_stop(stream_);
    if (buffer_ != nullptr) cam_free(buffer_);
    if (device_ != nullptr) cam_close(device_);
  }

  int grab() const { return cam_grab(stream_); }

 private:
  Camera() = default;

  cam_device* device_ = nullptr;
  cam_buffer* buffer_ = nullptr;
  cam_stream* stream_ = nullptr;
};

}  // namespace lifespan
