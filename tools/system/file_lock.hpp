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

// Each of these locks lasts until the descriptor is closed. Any number may share one.
void lock_shared(const Descriptor& file);
bool lock_if_free(const Descriptor& file);

}  // namespace scopelings
