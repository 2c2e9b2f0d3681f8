// Every interruption: one thread pauses at its first lock, unlock or wake-up, while the others run
// until they end or wait; then at its second; and so on, for each thread. See docs/sweeps.md.
//
//   every_interruption([](Threads& threads) {
//     Pool pool(...);
//     threads.start("acquire()", [&] { ... });
//     threads.start("close()", [&] { pool.close(); });
//     threads.finish();
//     ...
//   });
#pragma once

#include <memory>
#include <string>

#include "support/callable.hpp"

namespace support {

class Threads {
 public:
  Threads(int thread_to_pause, int turn);
  ~Threads();

  // Runs `work` on a new thread, until every thread has ended, is waiting, or is paused.
  void start(const std::string& label, Callable<void()> work);
  // Lets the paused thread go on, as far as it can. Nothing pauses after this.
  void resume();
  // Resumes, and joins them all. Call it before anything that they use is destroyed.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Threads that the answer starts are paused too. Sleeps and timed waits end at once.
void every_interruption(const Callable<void(Threads&)>& run);

}  // namespace support
