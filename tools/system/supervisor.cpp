#include "system/supervisor.hpp"

#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>

#include "base/error.hpp"
#include "base/guard.hpp"

// What runs after the fork is in a copy of a threaded program, so it keeps to system calls.
namespace scopelings {
namespace {

Strings environment_for(const Command& command) {
  Strings variables = command.environment;
  variables.emplace_back("LC_ALL=C");  // The compiler's messages are parsed, so keep them English.
  for (const char* name : {"PATH", "LD_LIBRARY_PATH"}) {
    if (const char* value = std::getenv(name))
      variables.push_back(fmt::format("{}={}", name, value));
  }
  return variables;
}

void keep_only(const Streams& streams) {
  std::array kept{streams.input, streams.output, streams.output, streams.extra};
  for (int& number : kept) number = fcntl(number, F_DUPFD, kept.size());
  int target = 0;
  for (const int number : kept) {
    if (number >= 0) dup2(number, target++);
  }
  closefrom(target);
}

template <class Resource>
void limit(Resource resource, rlim_t most) {
  rlimit both{};
  getrlimit(resource, &both);
  both.rlim_cur = both.rlim_max = std::min(most, both.rlim_max);
  setrlimit(resource, &both);
}

[[noreturn]] void become(const Command& command, char** words, char** environment) {
  setpgid(0, 0);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  use_fixed_addresses();
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, 3 * static_cast<rlim_t>(command.limits.cpu_seconds));  // Only a backstop.
  limit(RLIMIT_STACK, 8 << 20);
  limit(RLIMIT_NOFILE,
        4096);  // A sweep calls the answer often, and a debug log may leak one a call.
  limit(RLIMIT_FSIZE, command.limits.file_mb << 20);
  const unsigned user = command.user;
  if (user != 0) {
    limit(RLIMIT_NPROC, 2 * command.limits.tasks);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    if (setgroups(0, nullptr) != 0 || setgid(user) != 0 || setuid(user) != 0) _exit(126);
  }
  if (chdir(command.folder.c_str()) == 0) execvpe(words[0], words, environment);
  dprintf(STDERR_FILENO, "cannot run %s: %s\n", words[0], strerrordesc_np(errno));
  _exit(127);
}

bool read_start_of(const char* name, std::span<char> into) {
  const int file = open(name, O_RDONLY);
  const ScopeExit closer([file] { close(file); });
  return read(file, into.data(), into.size() - 1) > 0;
}

// Each death hands us that process's children, so this goes on until there are none.
void kill_every_child() {
  do {
    std::array<char, 4096> list{};
    const bool listed = read_start_of("/proc/thread-self/children", list);
    char* next = list.data();
    while (listed && std::strchr(next, ' ') != nullptr) {
      const auto child = static_cast<pid_t>(std::strtol(next, &next, 10));
      if (child <= 0 || *next++ != ' ') break;
      kill(child, SIGKILL);
    }
  } while (wait(nullptr) > 0);
}

int shell_status(int status) {
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

// Starts with every signal blocked.
[[noreturn]] void supervise(const Command& command, pid_t parent, char** words,
                            char** environment) {
  setsid();  // Away from the terminal: its keys are for this program alone.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) _exit(126);
  const pid_t child = fork();
  if (child < 0) {
    dprintf(STDERR_FILENO, "cannot start %s: %s\n", words[0], strerrordesc_np(errno));
    _exit(126);
  }
  if (child == 0) become(command, words, environment);

  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGTERM);
  int status = SIGKILL;
  const timespec look_every{0, 50'000'000};
  bool paused = false;
  while (sigtimedwait(&awaited, nullptr, &look_every) != SIGTERM &&
         waitpid(child, &status, WNOHANG) == 0) {
    // After Ctrl-Z nobody watches the limits, so the command waits too.
    if (is_stopped(parent) == paused) continue;
    paused = !paused;
    kill(-child, paused ? SIGSTOP : SIGCONT);
  }
  kill(-child, SIGKILL);
  kill_every_child();
  _exit(shell_status(status));
}

}  // namespace

bool is_stopped(pid_t process) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "/proc/%d/stat", process);
  return read_start_of(text.data(), text) && std::strstr(text.data(), ") T ") != nullptr;
}

Supervisor::Supervisor(const Command& command, Streams streams) {
  if (!fs::exists("/proc/thread-self/children")) {
    throw Error(
        "this kernel's /proc lists no children, so no limit could be kept. On Windows, use WSL 2.");
  }
  Strings words = command.words;
  Strings environment = environment_for(command);
  std::vector<char*> word_pointers = c_strings(words);
  std::vector<char*> environment_pointers = c_strings(environment);
  const pid_t parent = getpid();

  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const ScopeExit unblock([&] { pthread_sigmask(SIG_SETMASK, &before, nullptr); });
  id_ = fork();
  if (id_ == 0) {
    keep_only(streams);
    supervise(command, parent, word_pointers.data(), environment_pointers.data());
  }
  if (id_ < 0) throw Error("cannot start a process: {}", std::strerror(errno));
}

int Supervisor::finish() {
  if (id_ < 0) return 0;
  kill(id_, SIGTERM);
  int status = 0;
  rusage usage{};
  while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  for (const timeval& time : {usage.ru_utime, usage.ru_stime})
    cpu_seconds_ += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  id_ = -1;
  return shell_status(status);
}

}  // namespace scopelings
