// A camera's driver, for step work1. It is made up, in the usual style of a C library.
#pragma once

#include <cstddef>

namespace lifespan {

struct cam_device;
struct cam_buffer;
struct cam_stream;

// Each of these three gives 0, and puts a new handle in its last argument. Or it gives an error
// code, which is any other number, and acquires nothing.
int cam_open(const char* name, cam_device** device);
int cam_allocate(cam_device* device, std::size_t bytes, cam_buffer** buffer);
int cam_start(cam_buffer* buffer, cam_stream** stream);

// These cannot fail. The handle must not be null, and nothing that was made from it may be left.
void cam_stop(cam_stream* stream);
void cam_free(cam_buffer* buffer);
void cam_close(cam_device* device);

// The number of the stream's next picture: 1, then 2, and so on.
int cam_grab(cam_stream* stream);

}  // namespace lifespan
