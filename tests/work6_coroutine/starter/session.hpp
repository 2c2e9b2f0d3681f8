// Step work6: the lifespan as a coroutine. Read docs/work/work6_coroutine.md first.
//
// The promise type, serving and Opened are in given/session_promise.hpp.
//   - A Session owns a coroutine's frame. Destroying it destroys the frame, once, whether the
//     coroutine has not begun, is suspended or has ended. It resumes nothing.
//   - resume() runs the coroutine to its next co_yield and gives true, or to its end and gives
//     false. What the coroutine throws comes out. After the end, and on a Session that was moved
//     from, it gives false.
//   - A move hands the frame over. Assignment destroys the target's old frame at once, and a move
//     to itself changes nothing. Both moves are noexcept, and a Session cannot be copied.
//   - lifespan_of(log, name) opens name at the first resume(). At the second it logs flush NAME and
//     closes it. The caller's name may change or die as soon as the call returns.
//   - replica_lifespan(log, number) does the same for the name replica NUMBER.
// The log outlives every Session. No coroutine resumes, moves or destroys its own Session.
#pragma once

#include <coroutine>
#include <string>
#include <utility>

#include "given/session_promise.hpp"

namespace lifespan {

class [[nodiscard]] Session {
 public:
  using promise_type = SessionPromise<Session>;  // The compiler looks for this name.
  using Handle = std::coroutine_handle<promise_type>;

  explicit Session(Handle frame) : frame_(frame) {}

  // TODO: own the frame. The destructor, the move constructor and move assignment.

  bool resume() { return run_to_next_yield(frame_); }

 private:
  Handle frame_;
};

// TODO: each of these two uses something that is gone by the time that it runs.
inline Session lifespan_of(EventLog& log, const std::string& name) {
  const Opened pool(log, name);
  co_yield serving;
  log.push_back("flush " + name);
}

inline Session replica_lifespan(EventLog& log, int number) {
  const auto run = [&log, name = "replica " + std::to_string(number)]() -> Session {
    const Opened pool(log, name);
    co_yield serving;
    log.push_back("flush " + name);
  };
  return run();
}

}  // namespace lifespan
