#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "given/cell.hpp"

namespace lifespan {

class Buffer {
 public:
  explicit Buffer(std::size_t size) : cells_(size) {}

  Buffer(const Buffer&) = default;
  Buffer(Buffer&&) noexcept = default;
  ~Buffer() = default;

  // Both assignments in one: the caller copies or moves into `other`. A vector's own copy
  // assignment would not do, since it may overwrite some cells and then throw.
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }

  void swap(Buffer& other) noexcept { cells_.swap(other.cells_); }

  std::size_t size() const { return cells_.size(); }
  Cell& operator[](std::size_t index) { return cells_[index]; }
  const Cell& operator[](std::size_t index) const { return cells_[index]; }

 private:
  std::vector<Cell> cells_;
};

}  // namespace lifespan
