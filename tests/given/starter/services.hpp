// Step 10. You write the member functions, in exercises/10_partial_startup/service_group.cpp.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace lifespan {

// Something that an app needs, such as a database, a cache or a queue. Either call may throw.
struct Service {
  std::function<void()> start;
  std::function<void()> stop;
};

class ServiceGroup {
 public:
  explicit ServiceGroup(std::vector<Service> services);
  ~ServiceGroup();

  ServiceGroup(const ServiceGroup&) = delete;
  ServiceGroup& operator=(const ServiceGroup&) = delete;

  void close();

 private:
  std::vector<Service> services_;
  std::size_t running_ = 0;  // How many, from the front, have started and not yet been stopped.
};

}  // namespace lifespan
