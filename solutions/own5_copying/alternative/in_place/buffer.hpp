// Another right answer: between equal sizes it copies the values, and nothing there can throw.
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
  Buffer(const Buffer& other) : Buffer(other.size_) {
    std::copy_n(other.cells_.get(), size_, cells_.get());
  }
  Buffer(Buffer&& other) noexcept
      : cells_(std::move(other.cells_)), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(const Buffer& other) {
    if (size_ == other.size_) {
      for (std::size_t i = 0; i < size_; ++i) cells_[i].value = other.cells_[i].value;
      return *this;
    }
    Buffer(other).swap(*this);
    return *this;
  }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() = default;
  void swap(Buffer& other) noexcept {
    cells_.swap(other.cells_);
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
