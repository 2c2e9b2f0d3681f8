#include "support/kernel.hpp"

#include <dirent.h>
#include <sys/syscall.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>

namespace support {

std::string file_behind(int descriptor) {
  char link[32];
  std::snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  char path[PATH_MAX];
  const ssize_t size = readlink(link, path, sizeof path - 1);
  path[size > 0 ? size : 0] = '\0';
  const char* const slash = std::strrchr(path, '/');
  return slash != nullptr ? slash + 1 : path;
}

bool is_on_disk(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

std::uintptr_t page_of(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) / getpagesize();
}

std::size_t pages_in(std::size_t bytes) { return (bytes + getpagesize() - 1) / getpagesize(); }

// By number, so that a trace shows none of these, and ThreadSanitizer takes none for an ordering.
RawFile::RawFile(const char* path, int flags, int folder)
    : descriptor_(static_cast<int>(syscall(SYS_openat, folder, path, flags | O_CLOEXEC, 0666))) {}

RawFile::~RawFile() {
  if (is_open()) syscall(SYS_close, descriptor_);
}

std::size_t RawFile::read(char* bytes, std::size_t most) const {
  long size = 0;
  while ((size = syscall(SYS_read, descriptor_, bytes, most)) < 0 && errno == EINTR) {
  }
  return size > 0 ? size : 0;
}

void RawFile::write(const std::string& text) const {
  for (std::size_t done = 0; done < text.size();) {
    const long size = syscall(SYS_write, descriptor_, text.data() + done, text.size() - done);
    if (size <= 0 && (size == 0 || errno != EINTR)) return;
    done += size > 0 ? size : 0;
  }
}

const char* RawFile::next_name() {
  for (;;) {
    if (next_ == end_) {
      const long size = syscall(SYS_getdents64, descriptor_, entries_, sizeof entries_);
      if (size <= 0) return nullptr;
      next_ = 0;
      end_ = size;
    }
    const char* const entry = entries_ + next_;
    unsigned short length = 0;
    std::memcpy(&length, entry + offsetof(dirent64, d_reclen), sizeof length);
    next_ += length;
    const char* const name = entry + offsetof(dirent64, d_name);
    if (std::strcmp(name, ".") != 0 && std::strcmp(name, "..") != 0) return name;
  }
}

}  // namespace support
