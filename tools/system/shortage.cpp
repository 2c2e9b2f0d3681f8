#include "system/shortage.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "base/guard.hpp"
#include "system/process.hpp"

namespace scopelings {
namespace {

constexpr rlim_t tasks_wanted = Limits{}.tasks;
constexpr rlim_t disk_wanted = 16 << 20;
constexpr rlim_t files_wanted = 1024;

struct Need {
  int resource;
  rlim_t least;
  char option;  // Of ulimit.
  const char* what;
};

// Only the hard limits matter, as a command's soft ones are raised to them.
constexpr auto needs = std::to_array<Need>({
    {RLIMIT_NOFILE, files_wanted, 'n', "open files"},
    {RLIMIT_FSIZE, disk_wanted, 'f', "the size of a file"},
    {RLIMIT_STACK, 8 << 20, 's', "the stack"},
    {RLIMIT_CPU, 60, 't', "CPU time"},
});

rlim_t tasks_of_this_user() {
  rlim_t tasks = 0;
  for (const fs::directory_entry& process : fs::directory_iterator("/proc")) {
    struct stat threads {};
    if (number_in(process.path().filename().native()) > 0 &&
        stat((process.path() / "task").c_str(), &threads) == 0 && threads.st_uid == getuid())
      tasks += threads.st_nlink - 2;
  }
  return tasks;
}

bool user_is_short_of_tasks() {
  rlimit limit{};
  getrlimit(RLIMIT_NPROC, &limit);
  struct sysinfo machine {};
  sysinfo(&machine);
  // Root is exempt, and an ordinary limit is above the tasks of all users together.
  return getuid() != 0 && limit.rlim_cur < machine.procs + tasks_wanted &&
         limit.rlim_cur < tasks_of_this_user() + tasks_wanted;
}

// The control group that is, if any: a container's, or a login session's.
fs::path group_short_of_tasks() {
  const auto count_in = [](const fs::path& file) { return number_in(trim(read_if_there(file))); };
  const fs::path own = between('\n' + read_if_there("/proc/self/cgroup"), "\n0::", "\n");
  fs::path group = "/sys/fs/cgroup";
  for (const fs::path& part : own) {
    group /= part.relative_path();
    const int most = count_in(group / "pids.max");
    if (most >= 0 && most - count_in(group / "pids.current") < static_cast<int>(tasks_wanted))
      return group;
  }
  return {};
}

// By taking some room, since a quota shows in no count of free blocks. Gives an errno.
int try_for_room(const fs::path& folder) {
  std::string name = folder / "room-XXXXXX";
  const int number = mkostemp(name.data(), O_CLOEXEC);
  if (number < 0) return errno;
  const Descriptor file(number, name);
  unlink(name.c_str());
  rlimit size{};
  getrlimit(RLIMIT_FSIZE, &size);
  const auto bytes = static_cast<off_t>(std::min<rlim_t>(size.rlim_cur, 1 << 20));
  return fallocate(number, 0, 0, bytes) == 0 ? 0 : errno;
}

}  // namespace

std::string limit_in_the_way() {
  for (const Need& need : needs) {
    rlimit limit{};
    getrlimit(need.resource, &limit);
    if (limit.rlim_max >= need.least) continue;
    return fmt::format("The limit on {} (ulimit -{}) is too low. Use a shell with a higher one.",
                       need.what, need.option);
  }
  if (user_is_short_of_tasks()) {
    return "The limit on processes and threads (ulimit -u) is too low. Use a shell with a higher "
           "one, or close some programs.";
  }
  const fs::path group = group_short_of_tasks();
  if (group.empty()) return "";
  return fmt::format("The limit on processes and threads ({}) is too low. Raise it.",
                     (group / "pids.max").string());
}

std::string trouble_with(const fs::path& folder) {
  fs::path nearest = folder;
  for (std::error_code unreachable;
       !fs::exists(nearest, unreachable) && nearest.has_relative_path();
       nearest = nearest.parent_path()) {
    if (fs::is_symlink(nearest, unreachable)) {
      return fmt::format("{} is a link to {}, which is not there. Make that, or delete the link.",
                         nearest.string(), fs::read_symlink(nearest).string());
    }
  }
  struct statvfs disk {};
  if (statvfs(nearest.c_str(), &disk) == 0 && (disk.f_flag & ST_NOEXEC) != 0) {
    return fmt::format("{} is on a disk that is mounted noexec, where no program can run. Move it.",
                       nearest.string());
  }
  // Some file systems count no blocks, or no files.
  const bool is_low = (disk.f_blocks != 0 && disk.f_bavail * disk.f_frsize < disk_wanted) ||
                      (disk.f_files != 0 && disk.f_favail < files_wanted);
  const int error = is_low ? ENOSPC : try_for_room(nearest);
  if (error != ENOSPC && error != EDQUOT) return "";
  return fmt::format("The disk that holds {} is full, or nearly ({}). Free some space.",
                     nearest.string(), std::strerror(error));
}

std::string trouble_with_loopback() {
  sockaddr_in place{};
  place.sin_family = AF_INET;
  place.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* const address = reinterpret_cast<sockaddr*>(&place);
  socklen_t size = sizeof place;
  // A socket that is connected to itself, so nobody else hears of it.
  const int number = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  const ScopeExit release([number] { close(number); });
  if (number >= 0 && bind(number, address, size) == 0 && getsockname(number, address, &size) == 0 &&
      connect(number, address, size) == 0)
    return "";
  return fmt::format("The tests need 127.0.0.1 ({}). Bring up the loopback interface.",
                     std::strerror(errno));
}

}  // namespace scopelings
