// Include this in tests that start threads. The C library keeps a little memory for each stack that
// it can use again, which would otherwise start a search for leaks in each test's process.
#pragma once

#include <pthread.h>

#include "support/record.hpp"

namespace support {

inline const auto warm_threads = before_tests = [] {
  pthread_t threads[8]{};  // More than it keeps.
  int started = 0;
  const auto nothing = [](void*) -> void* { return nullptr; };
  while (started < 8 && pthread_create(&threads[started], nullptr, nothing, nullptr) == 0)
    ++started;
  while (started > 0) pthread_join(threads[--started], nullptr);
};

}  // namespace support
