#pragma once

#include "base/files.hpp"

namespace scopelings {

// Keeps out every other thread and process that locks the same file. If the holder is suspended or
// takes long, the wait says who that is. It can be cancelled, as run() can.
class FileLock {
 public:
  explicit FileLock(const fs::path& file);

 private:
  Descriptor descriptor_;
};

}  // namespace scopelings
