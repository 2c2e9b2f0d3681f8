#include "coach/progress.hpp"

#include <cstdio>

#include "base/error.hpp"
#include "base/guard.hpp"
#include "system/file_lock.hpp"

namespace scopelings {
namespace {

struct Progress {
  std::size_t level;
  std::string text;  // Of the file.
};

fs::path progress_file(const Kit& kit) { return kit.root() / ".scopelings/progress.json"; }

// Not by run(), which would make a key in watch mode wait its turn behind the compilers.
std::string output_of(const Strings& words) {
  std::string command = "exec </dev/null 2>&1";
  for (const std::string& word : words) command += " '" + replace_all(word, "'", R"('\'')") + '\'';
  std::FILE* const pipe = popen(command.c_str(), "re");
  if (pipe == nullptr) throw Error("cannot run {}", words.front());
  const ScopeExit wait([&] { pclose(pipe); });
  std::string output;
  for (int next = 0; (next = std::fgetc(pipe)) != EOF;) output += static_cast<char>(next);
  return output;
}

Progress progress_after(const Kit& kit, const Step& step, int more_hints) {
  const fs::path file = progress_file(kit);
  const std::string output =
      output_of({"cmake", "-P", kit.root() / "tools/cmake/Progress.cmake", file, step.id,
                 std::to_string(more_hints), std::to_string(step.hints.size())});
  // A dynamic linker's warnings may come first.
  const Strings parts = match("(^|\n)(newer|[0-9]+)\n(.*)$", output);
  if (parts.empty()) throw Error("cannot read {}: {}", kit.shown(file), excerpt(output, 3));
  if (parts[2] == "newer") {
    throw Error(
        "{} was written by a newer scopelings. Use that one, or delete the file to start "
        "the hints again.",
        kit.shown(file));
  }
  return {static_cast<std::size_t>(number_in(parts[2])), trim(parts[3]) + '\n'};
}

}  // namespace

std::size_t hint_level(const Kit& kit, const Step& step) {
  return progress_after(kit, step, 0).level;
}

std::size_t raise_hint_level(const Kit& kit, const Step& step) {
  const FileLock lock(progress_file(kit).parent_path() / "progress.lock");
  const Progress progress = progress_after(kit, step, 1);
  write_atomically(progress_file(kit), progress.text);
  return progress.level;
}

}  // namespace scopelings
