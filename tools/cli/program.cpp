// Finds the kit, and hands the command to whichever part does it.
#include <unistd.h>

#include <cstdlib>

#include "base/error.hpp"
#include "cli/command_table.hpp"
#include "cli/console.hpp"
#include "cli/entry.hpp"
#include "cli/options.hpp"
#include "coach/commands.hpp"
#include "teach/mutants.hpp"

namespace scopelings {

// Only scopelings-teach has this. It is a program apart, so that a learner never waits for its
// build.
[[gnu::weak]] int run_teaching_command(const Builder& builder, const Options& options);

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

// No step's name has a dot.
bool traces_a_file(const Options& options) {
  return options.command == "trace" && fs::path(options.argument(0)).has_extension();
}

bool works_without_workspace(const Options& options) {
  return contains(words_of("init grade questions gradescope mutants predict"), options.command) ||
         options.has("solution") || traces_a_file(options);
}

bool is_for_teaching(const Options& options) {
  return contains(words_of("init grade questions gradescope autograde submit new verify"),
                  options.command);
}

int run_command(const Builder& builder, const Options& options) {
  const Kit& kit = builder.kit();
  const std::string& command = options.command;
  const std::string first = options.argument(0);
  const bool as_json = options.has("json");
  const auto step = [&]() -> const Step& { return kit.step(first); };
  const auto step_if_named = [&] { return first.empty() ? nullptr : &step(); };

  if (command == "check" && options.has("tests")) return own_tests_command(builder, step());
  if (command == "check")
    return check_command(builder, kit.select(first.empty() ? kit.main_track() : first), as_json);
  if (traces_a_file(options))
    return trace_file_command(builder, first, options.argument(1), options.value("html"));
  if (command == "trace") {
    return trace_command(builder, step(), options.argument(1), options.value("html"),
                         options.has("tests"));
  }
  if (command == "review") return review_command(builder, step());
  if (command == "list") return list_command(builder);
  if (command == "hint") return hint_command(builder, step_if_named());
  if (command == "solution") return solution_command(builder, step(), options.has("yes"));
  if (command == "reset" && first == "given") return reset_given_command(kit);
  if (command == "reset") return reset_command(kit, step(), options.has("tests"));
  if (command == "serve")
    return serve_command(builder, number_in(options.value("port", "8000")),
                         options.has("solution"));
  if (command == "predict") return predict_command(builder, step());
  if (command == "hunt") return hunt_command(builder, step(), as_json, options.has("diff"));
  if (command == "mutate") {
    return mutate_command(builder, step(), options.argument(1), options.value("from"),
                          options.value("mistake"));
  }
  if (command == "mutants") {
    return mutants_command(
        builder, first.empty() ? kit.all() : kit.select(first),
        {options.has("generate"), options.has("record"), as_json, options.value("html")});
  }
  if (is_for_teaching(options)) return run_teaching_command(builder, options);
  if (command == "selftest" || command == "benchmark")
    hand_over_to({"sh", kit.root() / "scopelings", command});
  const Step* const focus = step_if_named();
  const bool on_terminal = isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1;
  return on_terminal ? watch_command(builder, focus, !options.has("no-editor"))
                     : show_status(builder);
}

}  // namespace
}  // namespace scopelings

int main(int argc, char** argv) {
  using namespace scopelings;
  return run_main([&]() -> int {
    const std::optional<fs::path> workspace = find_workspace();
    const Edition edition = workspace ? Edition::at(*workspace) : Edition{};
    Strings words(argv, argv + argc);
    const std::optional<Options> options = parse_options(argc, argv, edition.commands_lacking());
    if (!options) return all_passed;
    if (is_for_teaching(*options) && run_teaching_command == nullptr) {
      words.front() = fs::read_symlink("/proc/self/exe").replace_filename("scopelings-teach");
      hand_over_to(words);
    }
    const fs::path installed = data_folder() / "kit";
    if (!workspace && !(works_without_workspace(*options) && Kit::is_at(installed))) {
      throw Error("this folder is not in a workspace. Go to one, or make one: scopelings init DIR");
    }
    const Kit kit(workspace.value_or(installed));
    const Builder builder(kit, Toolchain::load(),
                          workspace ? kit.root() / "build/cache" : user_cache());
    if (workspace) builder.tell_editors();
    return run_command(builder, *options);
  });
}
