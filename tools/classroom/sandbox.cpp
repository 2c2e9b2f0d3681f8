#include "classroom/sandbox.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"

namespace scopelings {

namespace {

// Before 0.8, bubblewrap can neither bound /tmp nor forbid new user namespaces, so a namespace
// around it does both. The two that it allows are bubblewrap's own.
constexpr const char* around_old_bubblewrap =
    "mount -n -t tmpfs -o size=32m,nosuid,nodev,mode=1777 tmpfs /sys && "
    "echo 2 >/proc/sys/user/max_user_namespaces && exec bwrap \"$@\"";

std::string cure_for(const std::string& complaint) {
  if (contains(complaint, "cannot run")) return "Install it: sudo apt-get install bubblewrap";
  if (!contains(complaint, "RTM_NEWADDR") && !contains(complaint, "uid map")) {
    return "Allow user namespaces: sudo sysctl user.max_user_namespaces=10000 "
           "kernel.unprivileged_userns_clone=1. A container must be started with --privileged.";
  }
  return "AppArmor stops it, as on Ubuntu 24.04. Give it a profile:\n"
         "  echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' |\n"
         "    sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap";
}

}  // namespace

Bubblewrap::Bubblewrap(Paths shown) {
  const Finished help = scopelings::run({{"bwrap", "--help"}});
  const bool is_old = help.succeeded() && !contains(help.output, "--disable-userns");
  options_ = is_old ? Strings{"unshare", "--map-root-user",     "--mount", "sh",
                              "-c",      around_old_bubblewrap, "sh"}
                    : Strings{"bwrap", "--disable-userns"};
  append(options_, words_of("--unshare-all --unshare-user --uid 65534 --gid 65534 --cap-drop ALL "
                            "--die-with-parent --new-session --proc /proc --dev /dev"));
  append(options_, words_of(is_old ? "--bind /sys /tmp" : "--size 33554432 --tmpfs /tmp"));
  shown.insert(shown.end(), {"/etc/alternatives", "/etc/ld.so.cache"});
  for (const fs::path& path : shown) {
    const auto holds_it = [&](const fs::path& other) { return is_inside(path, other); };
    if (std::any_of(shown.begin(), shown.end(), holds_it)) continue;
    options_.insert(options_.end(), {"--ro-bind-try", path, path});
  }
  Command probe{options_, "/"};
  append(probe.words, {"sh", "-c", "! unshare --user true 2>/dev/null"});
  if (const Finished finished = scopelings::run(probe); !finished.succeeded()) {
    throw Error(
        "no sandbox can be had here: {}\nSubmissions are strangers' code, so nothing was graded.\n"
        "{}\nOnly on a machine that you can throw away, pass --no-sandbox instead.",
        trim(excerpt(finished.output, 1)), cure_for(finished.output));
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
  if (finished.status != 0 && !match("^(bwrap|unshare|mount): ", finished.output).empty()) {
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

}  // namespace scopelings
