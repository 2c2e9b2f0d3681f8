// Small questions for Linux.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <string>

namespace support {

// "a.txt": the file that a descriptor is open on. Empty if it is not open.
std::string file_behind(int descriptor);
bool is_on_disk(int descriptor);
std::uintptr_t page_of(const void* address);
std::size_t pages_in(std::size_t bytes);

// For the library's own looks at files and folders, of which a sweep takes thousands. A stream
// would allocate a large buffer for each, which is slow under a sanitizer. Use it while Unhooked.
class RawFile {
 public:
  explicit RawFile(const char* path, int flags = O_RDONLY, int folder = AT_FDCWD);
  ~RawFile();
  RawFile(const RawFile&) = delete;
  RawFile& operator=(const RawFile&) = delete;

  bool is_open() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }

  // How many bytes it got. 0 at the end, or after an error.
  std::size_t read(char* bytes, std::size_t most) const;
  // As much as it can.
  void write(const std::string& text) const;
  // In a folder: the next name other than "." and "..", or null.
  const char* next_name();

 private:
  int descriptor_;
  std::size_t next_ = 0;
  std::size_t end_ = 0;
  alignas(8) char entries_[2048];
};

}  // namespace support
