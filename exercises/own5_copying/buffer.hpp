#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "given/cell.hpp"

namespace lifespan {

class Buffer {
 public:
  explicit Buffer(std::size_t size) : cells_(std::make_unique<Cell[]>(size)), size_(size) {}

  // If a cell throws halfway, cells_ frees them all.
  Buffer(const Buffer& other) : Buffer(other.size_) {
    std::copy_n(other.cells_.get(), size_, cells_.get());
  }

  // The default would empty the source's pointer, and leave its size as it was.
  Buffer(Buffer&& other) noexcept
      : cells_(std::move(other.cells_)), size_(std::exchange(other.size_, 0)) {}

  // All that can throw happens before this buffer is touched.
  Buffer& operator=(const Buffer& other) {
    Buffer copy(other);
    swap(copy);
    return *this;
  }

  // The old cells die with `taken`. If `other` is this buffer, the swap brings them back.
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer taken(std::move(other));
    swap(taken);
    return *this;
  }

  ~Buffer() = default;

  void swap(Buffer& other) noexcept {
    std::swap(cells_, other.cells_);
    std::swap(size_, other.size_);
  }

  std::size_t size() const { return size_; }
  Cell& operator[](std::size_t index) { return cells_[index]; }
  const Cell& operator[](std::size_t index) const { return cells_[index]; }

 private:
  std::unique_ptr<Cell[]> cells_;
  std::size_t size_;
};

}  // namespace lifespan
