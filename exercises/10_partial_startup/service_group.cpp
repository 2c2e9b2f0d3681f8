// Step 10: partial start-up. Read docs/production/10_partial_startup.md first.
//
// The class is declared in given/services.hpp.
//   - The constructor starts the services in order. If one throws, it stops exactly those that
//     started, in reverse, and that same exception comes out, even if a stop throws too.
//   - close() stops them in reverse. Every stop runs even if an earlier one throws, and the first
//     exception is rethrown afterwards. No service is ever stopped twice.
//   - The destructor closes, and never throws.
#include <exception>
#include <utility>

#include "given/services.hpp"

namespace lifespan {

ServiceGroup::ServiceGroup(std::vector<Service> services) : services_(std::move(services)) {
  // TODO: start them, and undo that if one fails.
}

ServiceGroup::~ServiceGroup() {
  // TODO: close, and let nothing out.
}

void ServiceGroup::close() {
  // TODO: stop them all, then report.
}

}  // namespace lifespan
