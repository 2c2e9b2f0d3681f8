// Step own4: a constructor that fails halfway. Read docs/ownership/own4_half_built.md first.
//
// A MappedFile shows a file as memory. The starter works as long as nothing fails, and the file is
// not empty.
//   - MappedFile(path, check) opens the file for reading and maps it. text() is all of the mapped
//     file, and descriptor() is its descriptor, which stays open and may be 0.
//   - The constructor then calls check once, with that text. What check throws passes through
//     unchanged.
//   - An empty file is no error. Its text is empty.
//   - If open, fstat or mmap fails, the constructor throws a std::system_error that holds its
//     errno.
//   - If the constructor throws, for any reason, nothing stays open or mapped.
//   - The mapping is released and then the descriptor, once each, whether the object is destroyed
//     or its constructor throws.
//   - A MappedFile can be neither copied nor moved.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>

namespace lifespan {

class MappedFile {
 public:
  // TODO: what is still held at each place where this can throw?
  MappedFile(const std::string& path, const std::function<void(std::string_view)>& check) {
    descriptor_ = ::open(path.c_str(), O_RDONLY);
    if (descriptor_ == -1) throw std::system_error(errno, std::generic_category(), path);

    struct stat status {};
    if (::fstat(descriptor_, &status) == -1)
      throw std::system_error(errno, std::generic_category(), "fstat");
    size_ = static_cast<std::size_t>(status.st_size);

    // TODO: mmap refuses a size of 0.
    start_ = ::mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor_, 0);
    if (start_ == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");

    check(text());
  }

  ~MappedFile() {
    ::munmap(start_, size_);
    ::close(descriptor_);
  }

  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::string_view text() const { return {static_cast<const char*>(start_), size_}; }
  int descriptor() const { return descriptor_; }

 private:
  int descriptor_ = -1;
  void* start_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace lifespan
