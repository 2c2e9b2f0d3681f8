#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

namespace support {

// A string that allocates nothing. What does not fit is cut off.
template <std::size_t capacity>
class Text {
 public:
  void operator=(std::string_view text) { put(0, text); }
  void operator+=(std::string_view text) { put(size(), text); }

  bool empty() const { return size_ == 0; }
  std::string_view view() const { return {bytes_, size()}; }
  std::string get() const { return std::string(view()); }

 private:
  // The code under test may have written anything here, so the size is not trusted.
  std::size_t size() const { return size_ < capacity ? size_ : capacity; }

  // The size changes last, as another thread may end the process at any moment.
  void put(std::size_t at, std::string_view text) {
    const std::size_t count = text.size() < capacity - at ? text.size() : capacity - at;
    if (count > 0) std::memmove(bytes_ + at, text.data(), count);
    size_ = at + count;
  }

  std::size_t size_;
  char bytes_[capacity];
};

}  // namespace support
