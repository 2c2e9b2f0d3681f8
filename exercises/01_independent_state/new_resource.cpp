#include <memory>

#include "given/resource.hpp"

namespace lifespan {

// The log is made here, on every call, so no two resources can share one.
Resource new_resource() {
  const auto log = std::make_shared<EventLog>();
  return {.open = false, .events = log};
}

}  // namespace lifespan
