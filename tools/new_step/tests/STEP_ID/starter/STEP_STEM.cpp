// Read the step's page first.
//
// run_logged(log, work) adds "open" to the log, calls work once, and then adds "close".
//   - If work throws, "close" is still added, and the exception goes on.
#include <functional>

#include "given/resource.hpp"

namespace lifespan {

void run_logged(EventLog& log, const std::function<void()>& work) {
  // TODO
}

}  // namespace lifespan
