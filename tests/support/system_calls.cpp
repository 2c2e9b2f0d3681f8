// A function that the program defines takes the place of the C library's, for shared libraries
// too. What is open is asked of the kernel, so a call that goes unseen hides no leak.
#include "support/system_calls.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cerrno>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <set>
#include <system_error>
#include <utility>

#include "support/unhooked.hpp"

namespace support {
namespace {

// The kernel gives out the lowest free number, so a test never gets this far.
constexpr int watched_descriptors = 128;
using Descriptors = std::bitset<watched_descriptors>;

struct Fault {
  int error = 0;
  int times = 0;
};

struct CallPoint {
  const char* name;
  int error;
};

// In the order of Call.
constexpr std::array<CallPoint, 7> call_points{{{"open()", EMFILE},
                                                {"close()", EIO},
                                                {"fstat()", EOVERFLOW},
                                                {"mmap()", ENOMEM},
                                                {"write()", ENOSPC},
                                                {"fsync()", EIO},
                                                {"rename()", EACCES}}};

Descriptors open_descriptors() {
  std::array<pollfd, watched_descriptors> all{};
  for (int number = 0; number < watched_descriptors; ++number) all[number].fd = number;
  while (poll(all.data(), all.size(), 0) < 0 && errno == EINTR) {
  }
  Descriptors open;
  for (const pollfd& each : all) open[each.fd] = (each.revents & POLLNVAL) == 0;
  return open;
}

std::uintptr_t page_of(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) / getpagesize();
}

std::size_t pages_in(std::size_t bytes) { return (bytes + getpagesize() - 1) / getpagesize(); }

}  // namespace

struct SystemCalls::Watch {
  // True, with errno set, if this call is to fail.
  bool fails(Call call, const char* name = nullptr) {
    const Unhooked unhooked;
    const int errno_before = errno;  // A call that works leaves it for the caller to report.
    if (look) look();
    const CallPoint& point = call_points[static_cast<int>(call)];
    Fault& fault = faults[static_cast<int>(call)];
    if (fault.times > 0) {
      --fault.times;
      injected = fault.error;
    } else if (failures != nullptr && failures->is_turn_of(name != nullptr ? name : point.name)) {
      injected = point.error;
    } else {
      errno = errno_before;
      return false;
    }
    errno = injected;
    return true;
  }

  bool is_foreign(int descriptor) const {
    return descriptor >= 0 && (descriptor >= watched_descriptors || foreign[descriptor]);
  }

  // False if the descriptor is not the caller's to close.
  bool note_close(int descriptor) {
    const Unhooked unhooked;
    const bool is_open = fcntl(descriptor, F_GETFD) >= 0;
    if (is_open && !is_foreign(descriptor)) {
      closed[descriptor] = true;
      releases.emplace_back("close");
      return true;
    }
    const bool again = descriptor < watched_descriptors && closed[descriptor];
    note_misuse("descriptor " + std::to_string(descriptor) +
                (again ? " is closed twice" : " is closed, though this code did not open it"));
    return false;
  }

  void note_misuse(const std::string& what) {
    if (misuse.empty()) misuse = what;
  }

  Descriptors foreign = open_descriptors();
  Descriptors closed;
  Failures* failures = nullptr;
  std::array<Fault, call_points.size()> faults{};
  std::size_t longest_write = SIZE_MAX;
  std::function<void()> look;
  std::function<void(const std::string&)> after_rename;
  int injected = 0;
  std::string misuse;
  std::set<std::uintptr_t> pages;
  std::set<std::pair<ino_t, off_t>> synced;  // A file, and its size at the time.
  std::vector<std::string> releases;
  std::vector<Renaming> renamings;
};

namespace {

thread_local SystemCalls::Watch* current_watch = nullptr;

SystemCalls::Watch* watching() { return harness::unhooked == 0 ? current_watch : nullptr; }

bool is_to_fail(Call call) { return watching() != nullptr && watching()->fails(call); }

// Calls on what was open already, such as printing, are left alone.
SystemCalls::Watch* watching(int descriptor) {
  return watching() != nullptr && !watching()->is_foreign(descriptor) ? watching() : nullptr;
}

bool is_to_fail(Call call, int descriptor) {
  return watching(descriptor) != nullptr && is_to_fail(call);
}

// The function that this file has taken the place of.
template <class Result, class... Arguments>
Result call_original(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

int open_file(int folder, const char* path, int flags, mode_t mode) {
  if (is_to_fail(Call::open)) return -1;
  return static_cast<int>(syscall(SYS_openat, folder, path, flags, mode));
}

bool needs_mode(int flags) { return (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE; }

int open_temporary(char* pattern, int suffix, int flags) {
  if (is_to_fail(Call::open)) return -1;
  return call_original<int>("mkostemps", pattern, suffix, flags);
}

FILE* open_stream(const char* path, const char* mode) {
  return is_to_fail(Call::open) ? nullptr : call_original<FILE*>("fopen", path, mode);
}

int describe_file(int descriptor, struct stat* status) {
  if (is_to_fail(Call::fstat, descriptor)) return -1;
  return static_cast<int>(syscall(SYS_fstat, descriptor, status));
}

void* map_file(void* hint, std::size_t size, int protection, int flags, int file, off_t offset) {
  if (is_to_fail(Call::mmap, file)) return MAP_FAILED;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel gives an address.
  void* const address = reinterpret_cast<void*>(
      syscall(SYS_mmap, hint, size, long{protection}, long{flags}, long{file}, offset));
  if (SystemCalls::Watch* const watch = watching(); watch != nullptr && address != MAP_FAILED) {
    const Unhooked unhooked;
    for (std::size_t page = 0; page < pages_in(size); ++page)
      watch->pages.insert(page_of(address) + page);
  }
  return address;
}

// A watched file is only noted as synced. Waiting for the disk would show a test nothing.
int sync_file(long call, int descriptor) {
  SystemCalls::Watch* const watch = watching(descriptor);
  if (watch == nullptr) return static_cast<int>(syscall(call, descriptor));
  struct stat status {};
  if (syscall(SYS_fstat, descriptor, &status) != 0) return -1;
  if (watch->fails(Call::fsync, S_ISDIR(status.st_mode) ? "a folder's fsync()" : nullptr))
    return -1;
  const Unhooked unhooked;
  watch->synced.emplace(status.st_ino, status.st_size);
  return 0;
}

std::pair<ino_t, off_t> identity_of(int folder, const std::string& path) {
  struct stat status {};
  fstatat(folder, path.c_str(), &status, 0);
  return {status.st_ino, status.st_size};
}

ino_t parent_of(int folder, const std::string& path) {
  return identity_of(folder, path.substr(0, path.rfind('/') + 1) + '.').first;
}

int rename_file(int from_folder, const char* from, int to_folder, const char* to, unsigned flags) {
  if (SystemCalls::Watch* const watch = watching()) {
    if (watch->fails(Call::rename)) return -1;
    const Unhooked unhooked;
    watch->renamings.push_back({from, parent_of(from_folder, from) == parent_of(to_folder, to),
                                watch->synced.contains(identity_of(from_folder, from))});
  }
  if (syscall(SYS_renameat2, from_folder, from, to_folder, to, flags) != 0) return -1;
  if (const SystemCalls::Watch* const watch = watching(); watch != nullptr && watch->after_rename) {
    const Unhooked unhooked;
    watch->after_rename(from);
  }
  return 0;
}

}  // namespace

// Begins the replacement of a function. The label avoids a clash with the library's declaration.
#define REPLACE(Result, name, ...)                \
  Result replaced_##name(__VA_ARGS__) asm(#name); \
  Result replaced_##name(__VA_ARGS__)

// The body of an open whose last argument, the mode, may be left out.
#define OPEN_IN(folder)                                             \
  va_list rest;                                                     \
  va_start(rest, flags);                                            \
  const mode_t mode = needs_mode(flags) ? va_arg(rest, mode_t) : 0; \
  va_end(rest);                                                     \
  return open_file(folder, path, flags, mode)

// clang-format off
REPLACE(int, open, const char* path, int flags, ...) { OPEN_IN(AT_FDCWD); }
REPLACE(int, open64, const char* path, int flags, ...) { OPEN_IN(AT_FDCWD); }
REPLACE(int, openat, int folder, const char* path, int flags, ...) { OPEN_IN(folder); }
REPLACE(int, openat64, int folder, const char* path, int flags, ...) { OPEN_IN(folder); }
REPLACE(int, mkstemp, char* pattern) { return open_temporary(pattern, 0, 0); }
REPLACE(int, mkstemp64, char* pattern) { return open_temporary(pattern, 0, 0); }
REPLACE(int, mkostemp, char* pattern, int flags) { return open_temporary(pattern, 0, flags); }
REPLACE(int, mkstemps, char* pattern, int suffix) { return open_temporary(pattern, suffix, 0); }
REPLACE(FILE*, fopen, const char* path, const char* mode) { return open_stream(path, mode); }
REPLACE(FILE*, fopen64, const char* path, const char* mode) { return open_stream(path, mode); }
REPLACE(int, fstat, int file, struct stat* status) { return describe_file(file, status); }
REPLACE(int, fstat64, int file, struct stat* status) { return describe_file(file, status); }
REPLACE(int, fsync, int file) { return sync_file(SYS_fsync, file); }
REPLACE(int, fdatasync, int file) { return sync_file(SYS_fdatasync, file); }
// clang-format on

REPLACE(int, creat, const char* path, mode_t mode) {
  return open_file(AT_FDCWD, path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

REPLACE(int, close, int descriptor) {
  // Closing -1 fails and does no harm.
  SystemCalls::Watch* const watch = descriptor < 0 ? nullptr : watching();
  if (watch != nullptr && !watch->note_close(descriptor)) {
    errno = EBADF;
    return -1;
  }
  if (syscall(SYS_close, descriptor) != 0) return -1;
  return is_to_fail(Call::close) ? -1 : 0;
}

REPLACE(int, fclose, FILE* stream) {
  SystemCalls::Watch* const watch = watching();
  if (watch != nullptr && fileno(stream) >= 0) watch->note_close(fileno(stream));
  if (call_original<int>("fclose", stream) != 0) return EOF;
  return is_to_fail(Call::close) ? EOF : 0;
}

REPLACE(ssize_t, write, int file, const void* bytes, std::size_t size) {
  if (is_to_fail(Call::write, file)) return -1;
  if (const SystemCalls::Watch* const watch = watching(file))
    size = std::min(size, watch->longest_write);
  return syscall(SYS_write, file, bytes, size);
}

REPLACE(ssize_t, writev, int file, const iovec* parts, int count) {
  return is_to_fail(Call::write, file) ? -1 : syscall(SYS_writev, file, parts, count);
}

REPLACE(void*, mmap, void* hint, std::size_t size, int access, int flags, int file, off_t offset) {
  return map_file(hint, size, access, flags, file, offset);
}

REPLACE(void*, mmap64, void* hint, std::size_t size, int access, int flags, int file, off_t at) {
  return map_file(hint, size, access, flags, file, at);
}

REPLACE(int, munmap, void* address, std::size_t size) {
  // The kernel refuses a size of 0, and MAP_FAILED, so those do no harm.
  SystemCalls::Watch* const watch = size == 0 || address == MAP_FAILED ? nullptr : watching();
  if (watch != nullptr) {
    const Unhooked unhooked;
    for (std::size_t page = 0; page < pages_in(size); ++page) {
      if (watch->pages.erase(page_of(address) + page) != 0) continue;
      watch->note_misuse("munmap() is called on memory that this code does not have mapped");
      return 0;
    }
    watch->releases.emplace_back("munmap");
  }
  return static_cast<int>(syscall(SYS_munmap, address, size));
}

REPLACE(int, rename, const char* from, const char* to) {
  return rename_file(AT_FDCWD, from, AT_FDCWD, to, 0);
}

REPLACE(int, renameat, int from_folder, const char* from, int to_folder, const char* to) {
  return rename_file(from_folder, from, to_folder, to, 0);
}

REPLACE(int, renameat2, int from_in, const char* from, int to_in, const char* to, unsigned flags) {
  return rename_file(from_in, from, to_in, to, flags);
}

#undef OPEN_IN
#undef REPLACE

SystemCalls::SystemCalls() : watch_(std::make_unique<Watch>()) { current_watch = watch_.get(); }

SystemCalls::SystemCalls(Failures& failures) : SystemCalls() { watch_->failures = &failures; }

SystemCalls::~SystemCalls() { current_watch = nullptr; }

void SystemCalls::fail(Call call, int error, int times) {
  watch_->faults[static_cast<int>(call)] = {error, times};
}

void SystemCalls::shorten_writes(std::size_t bytes) { watch_->longest_write = bytes; }

void SystemCalls::before_each(std::function<void()> look) { watch_->look = std::move(look); }

void SystemCalls::after_rename(std::function<void(const std::string&)> act) {
  watch_->after_rename = std::move(act);
}

int SystemCalls::injected() const { return watch_->injected; }

std::string SystemCalls::open_files() const {
  const Unhooked unhooked;
  const Descriptors held = open_descriptors() & ~watch_->foreign;
  std::multiset<std::string> names;
  for (int number = 0; number < watched_descriptors; ++number) {
    if (held[number]) names.insert(file_behind(number));
  }
  std::string list;
  for (const std::string& name : names) list.append(list.empty() ? "" : ", ").append(name);
  return '[' + list + ']';
}

std::size_t SystemCalls::mapped_pages() const { return watch_->pages.size(); }

bool SystemCalls::is_mapped(const void* address) const {
  return watch_->pages.contains(page_of(address));
}

std::string SystemCalls::misuse() const { return watch_->misuse; }

const std::vector<std::string>& SystemCalls::releases() const { return watch_->releases; }

const std::vector<Renaming>& SystemCalls::renamings() const { return watch_->renamings; }

std::function<std::string()> SystemCalls::state() const {
  return [this] { return "open " + open_files() + (mapped_pages() > 0 ? ", and a mapping" : ""); };
}

void SystemCalls::expect_open(Replay& replay, const std::string& files) const {
  const Unhooked unhooked;
  replay.check(misuse().empty(), "only what is held to be released, once", misuse());
  const std::string open = open_files();
  replay.check(open == files, "open " + files,
               files == "[]"  ? "a file is left open"
               : open == "[]" ? "nothing is open, though " + files + " should be"
                              : "the open files are " + open + " when they should be " + files);
}

NoStandardInput::NoStandardInput() : saved_(fcntl(STDIN_FILENO, F_DUPFD, watched_descriptors)) {
  syscall(SYS_close, STDIN_FILENO);
}

NoStandardInput::~NoStandardInput() {
  dup2(saved_, STDIN_FILENO);
  syscall(SYS_close, saved_);
}

int act_for_errno(Replay& replay, const std::string& label, const std::function<void()>& action) {
  int got = 0;
  replay.act(label, [&] {
    try {
      action();
    } catch (const std::system_error& error) {
      const std::error_category& category = error.code().category();
      if (category == std::generic_category() || category == std::system_category())
        got = error.code().value();
      throw;
    }
  });
  return got;
}

void expect_errno(Replay& replay, int got, int error) {
  const auto meaning = [](int number) { return '"' + std::string(std::strerror(number)) + '"'; };
  replay.throws<std::system_error>();
  replay.check(got == error, "the code for " + meaning(error),
               "the exception's code means " + meaning(got) + ", not " + meaning(error));
}

std::string file_behind(int descriptor) {
  std::array<char, 4096> target{};
  const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
  if (readlink(link.c_str(), target.data(), target.size() - 1) < 0) return "";
  const std::string path = target.data();
  return path.substr(path.rfind('/') + 1);
}

}  // namespace support
