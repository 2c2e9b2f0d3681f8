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

// Shows a file as memory. Each member owns one thing, so wherever the constructor throws, C++
// releases just what has been acquired.
class MappedFile {
 public:
  [[nodiscard]] MappedFile(const std::string& path,
                           const std::function<void(std::string_view)>& check)
      : file_(path), mapping_(file_.number(), file_.size()) {
    check(text());
  }

  std::string_view text() const { return mapping_.text(); }
  int descriptor() const { return file_.number(); }

 private:
  class File {
   public:
    explicit File(const std::string& path) : number_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
      if (number_ == -1) throw std::system_error(errno, std::generic_category(), path);
    }
    ~File() { ::close(number_); }
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    int number() const { return number_; }

    // Not part of the constructor, where a throw would leak the descriptor.
    std::size_t size() const {
      struct stat status {};
      if (::fstat(number_, &status) == -1) {
        throw std::system_error(errno, std::generic_category(), "fstat");
      }
      return static_cast<std::size_t>(status.st_size);
    }

   private:
    int number_;
  };

  class Mapping {
   public:
    Mapping(int descriptor, std::size_t size) : size_(size) {
      if (size_ == 0) return;  // mmap refuses that, and there is nothing to show.
      start_ = ::mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
      if (start_ == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
    }
    ~Mapping() {
      if (start_ != nullptr) ::munmap(start_, size_);
    }
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;

    std::string_view text() const { return {static_cast<const char*>(start_), size_}; }

   private:
    void* start_ = nullptr;
    std::size_t size_;
  };

  // Made in this order, and destroyed in the reverse.
  File file_;
  Mapping mapping_;
};

}  // namespace lifespan
