#pragma once

#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace lifespan {

// Two unique_ptrs, filled in by the body. The mapping's deleter remembers its size.
class MappedFile {
 public:
  MappedFile(const std::string& path, const std::function<void(std::string_view)>& check) {
    stream_.reset(std::fopen(path.c_str(), "r"));
    if (!stream_) throw std::system_error(errno, std::system_category());
    struct stat status {};
    if (fstat(descriptor(), &status) < 0) throw std::system_error(errno, std::system_category());
    if (const auto size = static_cast<std::size_t>(status.st_size); size > 0) {
      void* const start = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor(), 0);
      if (start == MAP_FAILED) throw std::system_error(errno, std::system_category());
      bytes_ = {static_cast<char*>(start), Unmap{size}};
    }
    check(text());
  }
  MappedFile(MappedFile&&) = delete;

  std::string_view text() const {
    return bytes_ ? std::string_view(bytes_.get(), bytes_.get_deleter().size) : "";
  }
  int descriptor() const { return fileno(stream_.get()); }

 private:
  struct Close {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
  };
  struct Unmap {
    std::size_t size;
    void operator()(char* start) const { munmap(start, size); }
  };

  std::unique_ptr<std::FILE, Close> stream_;
  std::unique_ptr<char, Unmap> bytes_;
};

}  // namespace lifespan
