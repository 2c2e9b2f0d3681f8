// The learner's Worker, as the tests see it. Only adapter.cpp includes worker.hpp, so a save does
// not recompile the tests, and a class that is half written still builds.
#pragma once

#include <functional>
#include <stop_token>

namespace lifespan::adapter {

using Handle = std::function<void(int job, std::stop_token)>;
using CleanUp = std::function<void()>;

// What the class cannot do yet is null.
struct Operations {
  void* (*construct)(Handle&&, CleanUp&&);
  void (*submit)(void* worker, int job);
  void (*stop)(void* worker);
  void (*destroy)(void* worker);
};

extern const Operations can;

}  // namespace lifespan::adapter
