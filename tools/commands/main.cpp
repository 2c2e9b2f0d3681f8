// Finds the kit, and hands the command to whichever part does it.
#include <unistd.h>

#include <cstdlib>

#include "base/error.hpp"
#include "commands/console.hpp"
#include "commands/entry.hpp"
#include "commands/lab.hpp"
#include "commands/learn.hpp"
#include "commands/options.hpp"
#include "commands/teach.hpp"

namespace scopelings {
namespace {

// The launcher's own folder, or the one that the user is in.
std::optional<fs::path> find_workspace() {
  if (const char* root = std::getenv("SCOPELINGS_KIT")) return root;
  for (fs::path folder = fs::current_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (Kit::is_at(folder)) return folder;
  }
  return std::nullopt;
}

// The installed kit is read-only, so what is built from it goes elsewhere.
fs::path user_cache() {
  const char* const cache = std::getenv("XDG_CACHE_HOME");
  const char* const home = std::getenv("HOME");
  if (cache != nullptr && *cache == '/') return fs::path(cache) / "scopelings";
  if (home == nullptr) throw Error("set HOME or XDG_CACHE_HOME, for a place to build in");
  return fs::path(home) / ".cache/scopelings";
}

bool works_without_workspace(const Options& options) {
  return contains(words_of("init grade gradescope mutants predict"), options.command) ||
         options.solution;
}

int run_command(const Builder& builder, const Options& options, const Strings& words) {
  const Kit& kit = builder.kit();
  const std::string& command = options.command;
  const Syllabus syllabus{options.hunt, options.production};
  const auto step = [&]() -> const Step& { return kit.step(options.step); };
  const auto step_if_named = [&] { return options.step.empty() ? nullptr : &step(); };

  if (command == "check") {
    return check_command(builder, kit.select(options.step.empty() ? main_track : options.step),
                         options.json);
  }
  if (command == "list") return list_command(builder);
  if (command == "hint") return hint_command(builder, step_if_named());
  if (command == "solution") return solution_command(builder, step(), options.yes);
  if (command == "reset") return reset_command(kit, step(), options.tests);
  if (command == "serve") return serve_command(builder, options.port, options.solution);
  if (command == "predict") return predict_command(builder, step());
  if (command == "hunt") return hunt_command(builder, step(), options.json, options.diff);
  if (command == "mutate")
    return mutate_command(builder, step(), options.name, options.from, options.mistake);
  if (command == "mutants") {
    return mutants_command(builder, options.step.empty() ? kit.all() : kit.select(options.step),
                           options.json, options.html);
  }
  if (command == "init") return init_command(kit, options.path, !options.no_solutions);
  if (command == "grade") {
    return grade_command(
        builder, {options.path, options.out, syllabus, options.no_sandbox, options.assignment});
  }
  if (command == "gradescope") return gradescope_command(kit, options.path, syllabus);
  if (command == "autograde") return autograde_command(builder, options.path, syllabus);
  if (command == "selftest" || command == "benchmark") {
    Strings launcher{"sh", kit.root() / "scopelings"};
    launcher.insert(launcher.end(), words.begin(), words.end());
    hand_over_to(launcher);
  }
  const Step* const first = step_if_named();
  const bool on_terminal = isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1;
  return on_terminal ? watch_command(builder, first) : show_status(builder);
}

}  // namespace
}  // namespace scopelings

int main(int argc, char** argv) {
  using namespace scopelings;
  return run_main([&]() -> int {
    const std::optional<Options> options = parse_options(argc, argv);
    if (!options) return all_passed;
    const std::optional<fs::path> workspace = find_workspace();
    const fs::path installed = data_folder() / "kit";
    if (!workspace && !(works_without_workspace(*options) && Kit::is_at(installed))) {
      throw Error("this folder is not in a workspace. Go to one, or make one: scopelings init DIR");
    }
    const Kit kit(workspace.value_or(installed));
    const Builder builder(kit, Toolchain::load(),
                          workspace ? kit.root() / "build/cache" : user_cache());
    if (workspace) builder.tell_editors();
    return run_command(builder, *options, {argv + 1, argv + argc});
  });
}
