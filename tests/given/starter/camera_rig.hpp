// For tests of step work1: the hardware behind given/camera_driver.hpp. Make one before any camera.
#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <string>

namespace lifespan {

class CameraRig {
 public:
  CameraRig();
  ~CameraRig();
  CameraRig(const CameraRig&) = delete;
  CameraRig& operator=(const CameraRig&) = delete;

  // What is held, oldest first: "[device, buffer, stream]".
  std::string held() const;
  // The first call that broke the driver's rules, or "".
  std::string misuse;

  // Is asked before a "device", a "buffer" or a "stream" is acquired. Not 0 makes that call fail.
  std::function<int(const std::string& kind)> error_for;
  // Is told of each thing that is acquired or released.
  std::function<void(const std::string& kind, const void* handle, bool is_held)> watcher;

  // What cam_open and cam_allocate were last given.
  std::string name;
  std::size_t bytes = 0;

 private:
  friend struct CameraDriver;

  struct Part {
    std::string kind;
    const void* parent;
    bool is_held = true;
    int pictures = 0;
  };
  // Released ones stay, so that a second release is seen and does no harm.
  std::list<Part> parts_;
};

}  // namespace lifespan
