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
  // Each handle has an owner before the next call is made, so no return needs any clean-up.
  static Result<Camera> open(const std::string& name, std::size_t bytes) {
    cam_device* opened = nullptr;
    if (const int code = cam_open(name.c_str(), &opened); code != 0) return Error{code};
    Device device(opened);

    cam_buffer* allocated = nullptr;
    if (const int code = cam_allocate(opened, bytes, &allocated); code != 0) return Error{code};
    Buffer buffer(allocated);

    cam_stream* started = nullptr;
    if (const int code = cam_start(allocated, &started); code != 0) return Error{code};
    Stream stream(started);

    return Camera(std::move(device), std::move(buffer), std::move(stream));
  }

  Camera(Camera&&) = default;
  // The compiler's own would assign first to last, and so close a device that is still in use.
  Camera& operator=(Camera&&) = delete;

  int grab() { return cam_grab(stream_.get()); }

 private:
  struct Release {
    void operator()(cam_device* device) const { cam_close(device); }
    void operator()(cam_buffer* buffer) const { cam_free(buffer); }
    void operator()(cam_stream* stream) const { cam_stop(stream); }
  };
  using Device = std::unique_ptr<cam_device, Release>;
  using Buffer = std::unique_ptr<cam_buffer, Release>;
  using Stream = std::unique_ptr<cam_stream, Release>;

  Camera(Device device, Buffer buffer, Stream stream)
      : device_(std::move(device)), buffer_(std::move(buffer)), stream_(std::move(stream)) {}

  // Each is declared after the one that it needs, and so is released before it.
  Device device_;
  Buffer buffer_;
  Stream stream_;
};

}  // namespace lifespan
