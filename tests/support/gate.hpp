#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <ctime>

namespace support {

// Like a Latch, but unseen by ThreadSanitizer and the sweeps. Waiting at one hides no data race.
class Gate {
 public:
  void open() {
    is_open_.store(1, std::memory_order_relaxed);
    syscall(SYS_futex, &is_open_, FUTEX_WAKE_PRIVATE, INT_MAX);
  }
  void shut() { is_open_.store(0, std::memory_order_relaxed); }

  // False if it is still shut after `limit`, or a little before.
  bool wait_for(const timespec* limit) {
    syscall(SYS_futex, &is_open_, FUTEX_WAIT_PRIVATE, 0, limit);
    return is_open_.load(std::memory_order_relaxed) != 0;
  }
  void wait() {
    while (!wait_for(nullptr)) {
    }
  }

 private:
  std::atomic<int> is_open_ = 0;
};

}  // namespace support
