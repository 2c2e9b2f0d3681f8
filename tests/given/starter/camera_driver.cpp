#include "given/camera_driver.hpp"

#include <cstdio>
#include <cstdlib>

#include "given/camera_rig.hpp"

namespace lifespan {

// A handle is the address of one of the rig's parts.
struct CameraDriver {
  using Part = CameraRig::Part;
  static inline CameraRig* plugged_in = nullptr;

  static CameraRig& rig() {
    if (plugged_in != nullptr) return *plugged_in;
    std::fputs("The camera's driver was called while there is no CameraRig.\n", stderr);
    std::abort();
  }

  static void complain(const std::string& call, const std::string& what) {
    if (rig().misuse.empty()) rig().misuse = call + " is called " + what;
  }

  static Part* find(const char* call, const std::string& kind, const void* handle) {
    for (Part& part : rig().parts_) {
      if (&part != handle || part.kind != kind) continue;
      if (part.is_held) return &part;
      complain(call, "on a " + kind + " that has been released");
      return nullptr;
    }
    complain(call, handle == nullptr ? "with a null handle" : "with something that is no " + kind);
    return nullptr;
  }

  template <class Handle>
  static int acquire(const std::string& kind, const void* parent, Handle** handle) {
    if (const int error = rig().error_for ? rig().error_for(kind) : 0) return error;
    rig().parts_.push_back({kind, parent});
    *handle = reinterpret_cast<Handle*>(&rig().parts_.back());
    if (rig().watcher) rig().watcher(kind, *handle, true);
    return 0;
  }

  static void release(const char* call, const std::string& kind, const void* handle) {
    Part* const part = find(call, kind, handle);
    if (part == nullptr) return;
    for (const Part& other : rig().parts_) {
      if (other.is_held && other.parent == part)
        complain(call, "while the " + other.kind + " still needs its " + kind);
    }
    part->is_held = false;
    if (rig().watcher) rig().watcher(kind, handle, false);
  }
};

CameraRig::CameraRig() { CameraDriver::plugged_in = this; }
CameraRig::~CameraRig() { CameraDriver::plugged_in = nullptr; }

std::string CameraRig::held() const {
  std::string list;
  for (const Part& part : parts_) {
    if (part.is_held) list.append(list.empty() ? "" : ", ").append(part.kind);
  }
  return '[' + list + ']';
}

int cam_open(const char* name, cam_device** device) {
  CameraDriver::rig().name = name;
  return CameraDriver::acquire("device", nullptr, device);
}

int cam_allocate(cam_device* device, std::size_t bytes, cam_buffer** buffer) {
  if (CameraDriver::find("cam_allocate", "device", device) == nullptr) return -1;
  CameraDriver::rig().bytes = bytes;
  return CameraDriver::acquire("buffer", device, buffer);
}

int cam_start(cam_buffer* buffer, cam_stream** stream) {
  if (CameraDriver::find("cam_start", "buffer", buffer) == nullptr) return -1;
  return CameraDriver::acquire("stream", buffer, stream);
}

void cam_stop(cam_stream* stream) { CameraDriver::release("cam_stop", "stream", stream); }
void cam_free(cam_buffer* buffer) { CameraDriver::release("cam_free", "buffer", buffer); }
void cam_close(cam_device* device) { CameraDriver::release("cam_close", "device", device); }

int cam_grab(cam_stream* stream) {
  CameraDriver::Part* const part = CameraDriver::find("cam_grab", "stream", stream);
  return part != nullptr ? ++part->pictures : -1;
}

}  // namespace lifespan
