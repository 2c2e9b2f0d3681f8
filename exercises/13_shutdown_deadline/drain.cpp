// Step 13: a shutdown deadline. Read docs/production/13_shutdown_deadline.md first.
//
// The class is declared in given/drain.hpp.
//   - handle(request) runs it with a stop token, alongside any others, and passes on its response
//     or its exception. Once shutdown has begun, it answers with status 503 and runs nothing.
//   - shut_down(grace) lets the requests in flight finish, for up to `grace` by clock_. If they do,
//     the outcome is drained. If not, it stops their tokens, and the outcome is cancelled.
//   - Either way it calls close_resource_ last, once no request is running.
//   - A second shut_down() returns the same outcome, and closes nothing.
#include "given/drain.hpp"

namespace lifespan {

Response Drain::handle(const Request& request) {
  // TODO: refuse it, or count it while it runs.
  return {};
}

Shutdown Drain::shut_down(Duration grace) {
  // TODO: refuse, wait, cancel, close.
  return Shutdown::drained;
}

}  // namespace lifespan
