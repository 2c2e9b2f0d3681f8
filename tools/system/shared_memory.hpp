#pragma once

#include "base/files.hpp"

namespace scopelings {

// Zeroed memory that a command can map too, through its descriptor.
class SharedMemory {
 public:
  explicit SharedMemory(std::size_t size);
  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  int descriptor() const { return descriptor_.number(); }
  void* address() const { return address_; }

 private:
  Descriptor descriptor_;
  std::size_t size_;
  void* address_;
};

}  // namespace scopelings
