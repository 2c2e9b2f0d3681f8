#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <string>
#include <system_error>

namespace lifespan {

// An empty optional marks one that is closed, and the destructor reuses close().
class Descriptor {
 public:
  Descriptor(const std::string& path, int flags) {
    const int opened = openat(AT_FDCWD, path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (opened < 0) throw std::system_error(errno, std::system_category());
    held_ = opened;
  }
  ~Descriptor() {
    try {
      close();
    } catch (const std::exception&) {
      // Whoever wanted to know has called close().
    }
  }
  Descriptor(Descriptor&&) = delete;

  int get() const noexcept { return held_.value_or(-1); }

  void close() {
    const bool failed = held_ && ::close(*held_) < 0;
    held_.reset();
    if (failed) throw std::system_error(errno, std::system_category());
  }

 private:
  std::optional<int> held_;
};

}  // namespace lifespan
