#include "system/sandbox.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"

namespace scopelings {

Bubblewrap::Bubblewrap(Paths shown)
    : options_(words_of("bwrap --unshare-all --unshare-user --disable-userns --uid 65534 "
                        "--gid 65534 --cap-drop ALL --die-with-parent --new-session --proc /proc "
                        "--dev /dev --size 33554432 --tmpfs /tmp")) {
  shown.insert(shown.end(), {"/etc/alternatives", "/etc/ld.so.cache"});
  for (const fs::path& path : shown) {
    const auto holds_it = [&](const fs::path& other) { return is_inside(path, other); };
    if (std::any_of(shown.begin(), shown.end(), holds_it)) continue;
    options_.insert(options_.end(), {"--ro-bind-try", path, path});
  }
  Command probe{options_, "/"};
  probe.words.emplace_back("true");
  if (const Finished finished = scopelings::run(probe); !finished.succeeded()) {
    throw Error(
        "no sandbox can be had here: {}\nSubmissions are strangers' code, so nothing was "
        "graded. Install bubblewrap 0.8 or later and allow user namespaces. Or, on a "
        "machine that you can throw away, pass --no-sandbox.",
        trim(excerpt(finished.output, 1)));
  }
}

Finished Bubblewrap::run(Command command, const Paths& readable, const fs::path& writable) const {
  Strings words = options_;
  for (const fs::path& path : readable) words.insert(words.end(), {"--ro-bind", path, path});
  if (writable.empty()) {
    words.insert(words.end(), {"--chdir", "/tmp"});
  } else {
    words.insert(words.end(), {"--bind", writable, writable, "--dir", command.folder, "--chdir",
                               command.folder});
  }
  words.insert(words.end(), {"--remount-ro", "/", "--remount-ro", "/dev", "--"});
  command.words.insert(command.words.begin(), words.begin(), words.end());
  Finished finished = scopelings::run(command);
  if (finished.status == 1 && finished.output.starts_with("bwrap: ")) {
    throw Error("the sandbox failed: {}", excerpt(finished.output, 1));
  }
  return finished;
}

UnprivilegedUser::UnprivilegedUser() {
  if (geteuid() != 0) throw Error("the autograder must run as root, to confine the submission");
}

Finished UnprivilegedUser::run(Command command, const Paths& /*readable*/,
                               const fs::path& writable) const {
  // Two users, so that the running code cannot plant a link where the compiler's output goes.
  constexpr unsigned compiling_user = 60001;
  constexpr unsigned running_user = 60002;
  constexpr std::size_t memory_mb = 640;  // Leaves room for the grader in 768 MB.
  command.user = writable.empty() ? running_user : compiling_user;
  command.limits.memory_mb = std::min(command.limits.memory_mb, memory_mb);
  const fs::path& own = writable.empty() ? command.folder : writable;
  if (chown(own.c_str(), command.user, command.user) != 0) {
    throw Error("cannot hand {} to the confined user", own.string());
  }
  return scopelings::run(command);
}

Finished Unconfined::run(Command command, const Paths& /*readable*/,
                         const fs::path& /*writable*/) const {
  return scopelings::run(command);
}

}  // namespace scopelings
