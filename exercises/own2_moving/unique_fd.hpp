#pragma once

#include <unistd.h>

#include <utility>

namespace lifespan {

// The one owner of a descriptor:
//
//   UniqueFd first(::open(path, O_RDONLY));
//   UniqueFd second = std::move(first);  // first owns nothing now
//   second = UniqueFd();                 // closes the file
class UniqueFd {
 public:
  UniqueFd() = default;
  [[nodiscard]] explicit UniqueFd(int number) : number_(number) {}
  ~UniqueFd() { reset(none); }

  UniqueFd(const UniqueFd&) = delete;
  UniqueFd& operator=(const UniqueFd&) = delete;

  UniqueFd(UniqueFd&& other) noexcept : number_(other.release()) {}

  // The source is emptied first, so a move to itself finds nothing to close.
  UniqueFd& operator=(UniqueFd&& other) noexcept {
    reset(other.release());
    return *this;
  }

  int get() const { return number_; }

  // Closing it is now up to the caller.
  [[nodiscard]] int release() noexcept { return std::exchange(number_, none); }

 private:
  void reset(int number) noexcept {
    if (number_ != none) ::close(number_);
    number_ = number;
  }

  static constexpr int none = -1;
  int number_ = none;
};

}  // namespace lifespan
