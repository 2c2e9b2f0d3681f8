// Small questions for Linux.
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <string>

namespace support {

// "a.txt": the file that a descriptor is open on. Empty if it is not open.
inline std::string file_behind(int descriptor) {
  std::array<char, 4096> target{};
  const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
  if (readlink(link.c_str(), target.data(), target.size() - 1) < 0) return "";
  const std::string path = target.data();
  return path.substr(path.rfind('/') + 1);
}

inline bool is_on_disk(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

inline std::uintptr_t page_of(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) / getpagesize();
}

inline std::size_t pages_in(std::size_t bytes) {
  return (bytes + getpagesize() - 1) / getpagesize();
}

}  // namespace support
