#include "support/settle.hpp"

#include <dirent.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/gate.hpp"
#include "support/unhooked.hpp"

namespace support {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> is_crashing = false;

struct Look {
  std::vector<int> awake;
  std::string switches;  // It changes whenever a thread has run.
};

Look look_at_others() {
  const Unhooked unhooked;
  Look look;
  const std::unique_ptr<DIR, int (*)(DIR*)> tasks(opendir("/proc/self/task"), closedir);
  while (const dirent* const task = readdir(tasks.get())) {
    const auto id = static_cast<int>(std::strtol(task->d_name, nullptr, 10));
    if (id == 0 || id == gettid()) continue;
    std::array<char, 4096> status{};
    const std::string name = std::string("/proc/self/task/") + task->d_name + "/status";
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(name.c_str(), "r"), std::fclose);
    const bool is_there = file && read(fileno(file.get()), status.data(), status.size() - 1) > 0;
    const char* const switches = std::strstr(status.data(), "voluntary_ctxt_switches");
    if (!is_there || std::strstr(status.data(), "State:\tS") == nullptr) {
      look.awake.push_back(id);
    } else if (switches != nullptr) {
      look.switches.append(task->d_name).append(switches);
    }
  }
  return look;
}

std::chrono::nanoseconds cpu_time_of(int thread) {
  timespec time{};
  clock_gettime(~thread * 8 + 6, &time);  // How Linux numbers a thread's clock.
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

// Threads are looked at one by one, so it takes two equal looks to know that all slept at once.
bool all_others_wait() {
  const Look first = look_at_others();
  if (!first.awake.empty()) return false;
  const Look second = look_at_others();
  return second.awake.empty() && first.switches == second.switches;
}

// AddressSanitizer calls this before it works out its report, which must not pass for spinning.
[[gnu::weak]] void note_crash() asm("__asan_on_error");
void note_crash() { is_crashing = true; }

void settle() {
  // A thread that waits by spinning never sleeps, but it has had its chance after this much
  // computing. Once one has been seen, there is less doubt.
  static std::atomic<bool> spinning_is_known = false;
  const auto enough = spinning_is_known.load(std::memory_order_relaxed) ? 3ms : 100ms;
  std::map<int, std::chrono::nanoseconds> first_seen;
  Look before{{0}, ""};
  for (Gate rest;;) {
    const Look look = look_at_others();
    bool all_had_their_chance = true;
    for (const int thread : look.awake) {
      const auto time = cpu_time_of(thread);
      all_had_their_chance &= time - first_seen.emplace(thread, time).first->second >= enough;
    }
    all_had_their_chance &= !is_crashing.load(std::memory_order_relaxed);
    if (all_had_their_chance && look.awake == before.awake && look.switches == before.switches) {
      if (!look.awake.empty()) spinning_is_known.store(true, std::memory_order_relaxed);
      return;
    }
    before = look;
    const timespec moment{0, 50'000};
    if (!all_had_their_chance) rest.wait_for(&moment);
  }
}

}  // namespace support
