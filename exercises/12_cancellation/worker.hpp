// Step 12: cancellation. Read docs/production/12_cancellation.md first.
//
// A Worker has a thread of its own, which calls handle(job, token) for each submitted job, in
// order.
//   - submit() may be called from any thread, and never waits for a job to finish.
//   - stop() stops the token, and returns once the thread has ended. That is prompt if the worker
//     is waiting. A running job is left to finish, and jobs that have not begun are dropped.
//   - The thread calls clean_up() once, as its last act.
//   - A second stop() does nothing. The destructor stops the worker before anything that the
//     thread uses is destroyed.
// Neither handle nor clean_up throws. One thread at a time calls stop(),
// and never the worker's own.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>

namespace lifespan {

class Worker {
 public:
  using Handle = std::function<void(int job, std::stop_token)>;
  using CleanUp = std::function<void()>;

  // TODO: write these three, and add the members that they need.
  Worker(Handle /*handle*/, CleanUp /*clean_up*/) {}
  void submit(int /*job*/) {}
  void stop() {}
};

}  // namespace lifespan
