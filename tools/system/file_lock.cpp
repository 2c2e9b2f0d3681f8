#include "system/file_lock.hpp"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <thread>

#include "base/error.hpp"
#include "system/supervisor.hpp"

namespace scopelings {
namespace {

// 0 if it is out of sight, as in another container.
pid_t holder_of(const Descriptor& lock) {
  struct stat status {};
  fstat(lock.number(), &status);
  for (const std::string& line : split(read_if_there("/proc/locks"), '\n')) {
    const Strings held = match("^[0-9]+: FLOCK .* ([0-9]+) [0-9a-f:]+:([0-9]+) ", line);
    if (!held.empty() && held[2] == std::to_string(status.st_ino)) return number_in(held[1]);
  }
  return 0;
}

void announce_wait(pid_t holder, const fs::path& file) {
  static std::atomic<pid_t> announced = -1;  // Several threads may wait for one holder.
  if (announced.exchange(holder) == holder) return;
  fmt::print(stderr,
             "Waiting for {}, which holds the lock {}\n"
             "If it was suspended with Ctrl-Z, resume it with fg. Ctrl-C leaves this run.\n",
             holder != 0 ? fmt::format("process {}", holder) : "another run", file.string());
}

}  // namespace

FileLock::FileLock(const fs::path& file) : descriptor_(open_to_write(file)) {
  constexpr std::chrono::milliseconds pause{2};
  constexpr std::chrono::seconds longer_than_a_compile{10};
  for (int tries = 1; flock(descriptor_.number(), LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (errno != EWOULDBLOCK)
      throw Error("cannot lock {}: {}", file.string(), std::strerror(errno));
    throw_if_cancelled();
    std::this_thread::sleep_for(pause);
    if (tries % 100 != 0) continue;
    const pid_t holder = holder_of(descriptor_);
    if (holder != getpid() && (is_stopped(holder) || tries * pause > longer_than_a_compile))
      announce_wait(holder, file);
  }
}

void lock_shared(const Descriptor& file) {
  while (flock(file.number(), LOCK_SH) != 0) {
    if (errno != EINTR) throw Error("cannot lock a file in build/: {}", std::strerror(errno));
    throw_if_cancelled();
  }
}

bool lock_if_free(const Descriptor& file) { return flock(file.number(), LOCK_EX | LOCK_NB) == 0; }

}  // namespace scopelings
