// The resource of steps 1 to 5. It stands in for a connection pool, and it records what
// happens to it, so that a test can see when it was opened and closed.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace lifespan {

using EventLog = std::vector<std::string>;

// Copyable on purpose. A copy shares the log but has a flag of its own: a mistake worth meeting.
struct Resource {
  bool open = false;
  std::shared_ptr<EventLog> events;  // Null until someone makes a log.
};

struct Readiness {
  bool ready = false;
};

class AlreadyOpen : public std::logic_error {
 public:
  using std::logic_error::logic_error;
  AlreadyOpen() : std::logic_error("the resource is already open") {}
};

class ResourceClosed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  ResourceClosed() : std::runtime_error("the resource is closed") {}
};

// You write these.
Resource new_resource();                   // step 1
void start(Resource& resource);            // step 2
void stop(Resource& resource) noexcept;    // step 3
Readiness read(const Resource& resource);  // step 4

}  // namespace lifespan
