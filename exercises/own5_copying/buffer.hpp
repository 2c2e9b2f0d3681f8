// Step own5: copying. Read docs/ownership/own5_copying.md first.
//
// A Buffer owns a row of cells. Keep the members that it has working.
//   - A copy, by construction or assignment, has the source's size and values in cells of its own,
//     and leaves the source unchanged.
//   - If a Cell throws during a copy, the exception goes on, and both buffers keep their sizes and
//     values.
//   - A move, by construction or assignment, hands the cells over. It leaves the source with size
//     0, and fit for any use.
//   - a.swap(b) exchanges the cells of the two. It is declared void swap(Buffer& other) noexcept.
//   - The moves and swap() are noexcept, and neither make nor copy a Cell.
//   - Assigning a buffer to itself, by copy or by move, changes nothing. Nor does swapping it with
//     itself.
//   - An assignment returns a reference to the buffer that was assigned to.
//   - Between calls, each buffer keeps just size() cells alive, and there are no others.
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

  // TODO: write swap(), the two moves and the two copies, and declare the destructor.

  std::size_t size() const { return size_; }
  Cell& operator[](std::size_t index) { return cells_[index]; }
  const Cell& operator[](std::size_t index) const { return cells_[index]; }

 private:
  std::unique_ptr<Cell[]> cells_;
  std::size_t size_;
};

}  // namespace lifespan
