#include "coach/editor.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "base/text.hpp"

namespace scopelings {

// Not by run(): `code` needs the terminal's whole environment to find its window.
void show_in_editor(const fs::path& file) {
  const char* const terminal = std::getenv("TERM_PROGRAM");
  if (terminal == nullptr || std::string_view(terminal) != "vscode") return;
  Strings words{"sh", "-c", R"(code --reuse-window "$1" </dev/null >/dev/null 2>&1 &)", "sh", file};
  pid_t shell = 0;
  if (posix_spawnp(&shell, "sh", nullptr, nullptr, c_strings(words).data(), environ) == 0)
    waitpid(shell, nullptr, 0);
}

}  // namespace scopelings
