#pragma once

#include <sys/types.h>

#include <cstddef>

namespace scopelings {

struct Usage {
  double cpu_seconds = 0;
  std::size_t memory_mb = 0;
  std::size_t tasks = 0;  // Processes and threads.
  bool runnable = false;  // Something is computing, or waiting only for a core or the disk.
};

// What all the descendants of `supervisor` use now, from /proc.
Usage usage_below(pid_t supervisor);

}  // namespace scopelings
