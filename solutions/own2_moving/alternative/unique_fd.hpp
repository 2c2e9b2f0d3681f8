#pragma once

#include <unistd.h>

#include <utility>

namespace lifespan {

// Assignment takes its source by value, and swaps. The old descriptor dies with a local.
class UniqueFd {
 public:
  UniqueFd() : UniqueFd(-1) {}
  explicit UniqueFd(int fd) : fd_(fd) {}
  UniqueFd(UniqueFd&& other) noexcept : UniqueFd() { std::swap(fd_, other.fd_); }
  ~UniqueFd() {
    if (fd_ >= 0) close(fd_);
  }

  UniqueFd& operator=(UniqueFd source) noexcept {
    const UniqueFd old(release());
    std::swap(fd_, source.fd_);
    return *this;
  }

  int get() const { return fd_; }

  int release() {
    const int fd = fd_;
    fd_ = -1;
    return fd;
  }

 private:
  int fd_;
};

}  // namespace lifespan
