#pragma once

#include <cstddef>
#include <functional>

namespace scopelings {

// One more than the cores that this process may use, or $SCOPELINGS_JOBS.
std::size_t job_count();

// Calls work(0) to work(count - 1) on job_count() threads. After a throw it starts no more, and
// rethrows once the rest have ended.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

// Does `first`, and then `second` if that returned true. Where a core is spare, `second` starts at
// once, and is called off if it turns out not to be wanted.
void if_then(const std::function<bool()>& first, const std::function<void()>& second);
bool is_called_off();

// Waits its turn, so that however in_parallel nests, only job_count() commands run at once.
class JobSlot {
 public:
  JobSlot();
  ~JobSlot();
  JobSlot(const JobSlot&) = delete;
  JobSlot& operator=(const JobSlot&) = delete;
};

}  // namespace scopelings
