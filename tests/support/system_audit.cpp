// What is open is asked of the kernel, so a call that goes unseen hides no leak.
#include "support/system_audit.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "support/kernel.hpp"
#include "support/settle.hpp"
#include "support/system_hooks.hpp"

namespace support {
namespace {

std::set<int> open_descriptors() {
  std::set<int> open;
  const std::unique_ptr<DIR, int (*)(DIR*)> list(opendir("/proc/self/fd"), closedir);
  while (const dirent* const entry = list ? readdir(list.get()) : nullptr) {
    const auto number = static_cast<int>(std::strtol(entry->d_name, nullptr, 10));
    if (entry->d_name[0] != '.' && number != dirfd(list.get())) open.insert(number);
  }
  return open;
}

// "a.txt", or "a descriptor from socket()" for what is no file.
std::string name_of(int descriptor, const char* spelling) {
  std::string file = file_behind(descriptor);
  if (file.find(":[") == std::string::npos && !file.starts_with("anon_inode:")) return file;
  return spelling != nullptr ? "a descriptor from " + std::string(spelling) + "()"
                             : "a descriptor of " + file.substr(0, file.find(":["));
}

}  // namespace

struct SystemAudit::Watch final : CallWatcher {
  Watch(const HeapWatch& heap, IsTurn is_turn) : heap(heap), is_turn(std::move(is_turn)) {}

  int error_for(const SystemCall& call) override {
    // Printing and the like are left alone.
    if (pthread_equal(pthread_self(), thread) == 0 || foreign.contains(call.descriptor)) return 0;
    const int error = usual_error(call.call);
    const auto describe = [&] {
      const std::string path = call.path != nullptr ? '"' + std::string(call.path) + '"' : "";
      const std::string spelling = call.spelling;
      return Injection{spelling.substr(0, spelling.find("64")) + '(' + path + ')',
                       "fails with " + std::string(strerrorname_np(error))};
    };
    return is_turn(describe) ? error : 0;
  }

  void opened(int descriptor, const SystemCall& by) override {
    const std::lock_guard lock(mutex);
    closed.erase(descriptor);
    origins.erase(descriptor);
    if (notes_places) origins[descriptor] = {Stack::here(), by.spelling};
  }

  bool may_close(int descriptor) override {
    const std::lock_guard lock(mutex);
    if (descriptor <= STDERR_FILENO && foreign.contains(descriptor))
      return refuse("descriptor " + std::to_string(descriptor) + ", a standard stream, is closed");
    if (fcntl(descriptor, F_GETFD) >= 0) {
      closed.insert(descriptor);
      origins.erase(descriptor);
      return true;
    }
    return !closed.contains(descriptor) ||
           refuse("descriptor " + std::to_string(descriptor) + " is closed a second time");
  }

  bool may_close_stream(const void* stream) override {
    const std::lock_guard lock(mutex);
    return closed_streams.insert(stream).second || heap.holds(stream) ||
           refuse("a stream is closed a second time");
  }

  void mapped(const void* address, std::size_t size) override {
    const std::lock_guard lock(mutex);
    const std::uintptr_t first = page_of(address);
    const std::uintptr_t end = first + pages_in(size);
    cut(unmapped, first, end);
    cut(mappings, first, end);
    mappings[first] = {end, notes_places ? std::optional(Stack::here()) : std::nullopt};
  }

  bool may_unmap(const void* address, std::size_t size) override {
    const std::lock_guard lock(mutex);
    const std::uintptr_t first = page_of(address);
    const std::uintptr_t end = first + pages_in(size);
    if (cut(mappings, first, end)) {
      cut(unmapped, first, end);
      unmapped[first] = {end, {}};
      return true;
    }
    return !cut(unmapped, first, end) || refuse("a mapping is unmapped a second time");
  }

  // Waiting for the disk would show a test nothing.
  bool may_sync(int descriptor) override { return !is_on_disk(descriptor); }

  bool refuse(const std::string& what) {
    if (misuse.empty()) misuse = what, misused_at = Stack::here();
    return false;
  }

  // Pages from its key up to `end`.
  struct Range {
    std::uintptr_t end;
    std::optional<Stack> origin;
  };
  using Ranges = std::map<std::uintptr_t, Range>;

  // False if none of those pages was there.
  static bool cut(Ranges& ranges, std::uintptr_t first, std::uintptr_t end) {
    bool was_there = false;
    for (auto next = ranges.lower_bound(end);
         next != ranges.begin() && std::prev(next)->second.end > first; was_there = true) {
      const auto [start, range] = *std::prev(next);
      ranges.erase(start);
      if (range.end > end) ranges[end] = range;
      if (start < first) ranges[start] = {first, range.origin};
      next = ranges.lower_bound(std::max(start, first));
    }
    return was_there;
  }

  struct Origin {
    Stack stack;
    const char* spelling;
  };

  const HeapWatch& heap;
  const IsTurn is_turn;
  const pthread_t thread = pthread_self();
  const std::set<int> foreign = open_descriptors();
  std::mutex mutex;
  std::set<int> closed;  // In this run, as the next two are.
  std::set<const void*> closed_streams;
  Ranges unmapped;
  Ranges mappings;
  std::string misuse;
  Stack misused_at;
  bool notes_places = false;
  std::set<int> open_before_noting;
  std::set<int> open_after_noting;
  std::map<int, Origin> origins;
};

SystemAudit::SystemAudit(const HeapWatch& heap, IsTurn is_turn)
    : watch_(std::make_unique<Watch>(heap, std::move(is_turn))) {
  // A child process is not what is being tested.
  [[maybe_unused]] static const int once =
      pthread_atfork(nullptr, nullptr, [] { unhooked += watcher_of_all != nullptr ? 1 : 0; });
  watcher_of_all = watch_.get();
}

SystemAudit::~SystemAudit() { watcher_of_all = nullptr; }

bool SystemAudit::is_hooked() const {
  const int unhooked_before = std::exchange(unhooked, 0);
  char* (*const volatile duplicate)(const char*) = strdup;  // Past the optimiser.
  char* const copy = duplicate("made in the C library");
  unhooked = unhooked_before;
  const bool is_seen = watch_->heap.holds(copy);
  std::free(copy);
  return is_seen && system_calls_are_hooked() && !watch_->foreign.empty();
}

std::size_t SystemAudit::descriptors() const { return open_descriptors().size(); }

std::size_t SystemAudit::pages() const {
  const std::lock_guard lock(watch_->mutex);
  std::size_t count = 0;
  for (const auto& [first, range] : watch_->mappings) count += range.end - first;
  return count;
}

void SystemAudit::wait_for_threads() const { settle(); }

std::string SystemAudit::end_run() {
  const std::lock_guard lock(watch_->mutex);
  watch_->closed.clear();
  watch_->closed_streams.clear();
  watch_->unmapped.clear();
  const std::string misuse = std::exchange(watch_->misuse, "");
  return misuse.empty() ? misuse : misuse + watch_->misused_at.place();
}

void SystemAudit::note_places(bool on) {
  const std::lock_guard lock(watch_->mutex);
  watch_->notes_places = on;
  (on ? watch_->open_before_noting : watch_->open_after_noting) = open_descriptors();
}

std::string SystemAudit::open_descriptor() const {
  const std::lock_guard lock(watch_->mutex);
  if (!watch_->origins.empty()) {
    const auto& [descriptor, origin] = *watch_->origins.begin();
    const std::string place = origin.stack.place();
    return name_of(descriptor, origin.spelling) + " is left open" +
           (place.empty() ? "" : ". It was opened" + place);
  }
  for (const int descriptor : watch_->open_after_noting) {
    if (!watch_->open_before_noting.contains(descriptor))
      return name_of(descriptor, nullptr) + " is left open";
  }
  return "";
}

std::string SystemAudit::mapping() const {
  const std::lock_guard lock(watch_->mutex);
  for (const auto& [first, range] : watch_->mappings) {
    if (!range.origin) continue;
    const std::string place = range.origin->place();
    return "memory is left mapped" + (place.empty() ? "" : ". It was mapped" + place);
  }
  return "";
}

}  // namespace support
