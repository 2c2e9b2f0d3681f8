#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace lifespan {

// Owns an open file:
//
//   Descriptor file(path, O_WRONLY);  // throws if it cannot be opened
//   write_report(file.get());         // if this throws, the destructor closes, silently
//   file.close();                     // otherwise, learn whether closing worked
class Descriptor {
 public:
  // Without O_CLOEXEC, each program that this one starts would hold the file open too.
  [[nodiscard]] Descriptor(const std::string& path, int flags)
      : number_(::open(path.c_str(), flags | O_CLOEXEC, 0600)) {
    if (number_ == none) throw std::system_error(errno, std::generic_category(), path);
  }

  // An exception may be on its way out already, so a failure here has nowhere to go.
  ~Descriptor() {
    if (number_ != none) ::close(number_);
  }

  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int get() const { return number_; }

  void close() {
    if (number_ == none) return;
    // Forget the number first: even a close that fails gives it up.
    const int number = std::exchange(number_, none);
    if (::close(number) != 0) throw std::system_error(errno, std::generic_category(), "close");
  }

 private:
  static constexpr int none = -1;  // Not 0, which is a real descriptor.
  int number_;
};

}  // namespace lifespan
