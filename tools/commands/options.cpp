#include "commands/options.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace scopelings {
namespace {

constexpr const char* examples = R"(
STEP is 3, 03 or 03_idempotent_stop. Examples:
  scopelings                  watch mode: checks each time you save
  scopelings check 3          grade one step
  scopelings hint             a nudge for the step that you are on
  scopelings hunt 3           do your own tests catch step 3's mutants?
  scopelings mutants --html mutants.html
  scopelings grade submissions.zip --out graded

Exit status: 0 all passed, 1 something did not pass, 2 wrong usage or set-up.)";

CLI::App* add_step_command(CLI::App& app, Options& options, const char* name, const char* summary,
                           const char* group, bool needs_step) {
  CLI::App* const command = app.add_subcommand(name, summary)->group(group);
  command->add_option("STEP", options.step, "3, 03 or 03_idempotent_stop")->required(needs_step);
  return command;
}

void add_json_flag(CLI::App* command, Options& options) {
  command->add_flag("--json", options.json, "Print JSON alone");
}

void add_learner_commands(CLI::App& app, Options& options) {
  const auto add = [&](const char* name, const char* summary, bool needs_step) {
    return add_step_command(app, options, name, summary, "Learn", needs_step);
  };
  add("watch", "Check on every save (the default)", false);
  add_json_flag(add("check", "Grade a step, the worksheet or production", false), options);
  app.add_subcommand("list", "Show the state of every step")->group("Learn");
  add("hint", "Show one more hint", false);
  add("solution", "Compare your file with the solution", true)
      ->add_flag("--yes", options.yes, "Do not ask first");
  add("reset", "Save your file aside, and restore the starter", true)
      ->add_flag("--tests", options.tests, "Reset your test file instead");
  CLI::App* const serve = app.add_subcommand("serve", "Run your app on 127.0.0.1")->group("Learn");
  serve->add_option("--port", options.port, "8000 by default; 0 takes any free port");
  serve->add_flag("--solution", options.solution, "Run the solution's app");
}

void add_mutant_commands(CLI::App& app, Options& options) {
  const auto add = [&](const char* name, const char* summary, bool needs_step) {
    return add_step_command(app, options, name, summary, "Mutants", needs_step);
  };
  add("predict", "Say which check exposes a mutant, then see", true);
  CLI::App* const hunt = add("hunt", "Run your own tests against the mutants", true);
  add_json_flag(hunt, options);
  hunt->add_flag("--diff", options.diff, "Show what each survivor changes");
  CLI::App* const mutate = add("mutate", "Break the solution, and see what notices", true);
  mutate->add_option("NAME", options.name, "A name for the new patch")->required();
  mutate->add_option("--from", options.from, "Take this file instead of opening $EDITOR");
  mutate->add_option("--mistake", options.mistake, "The mistake, in a sentence");
  CLI::App* const mutants = add("mutants", "Check that every mutant is caught", false);
  add_json_flag(mutants, options);
  mutants->add_option("--html", options.html, "Also write this page");
}

void add_instructor_commands(CLI::App& app, Options& options) {
  const auto add = [&](const char* name, const char* summary, const char* argument) {
    CLI::App* const command = app.add_subcommand(name, summary)->group("Teach");
    command->add_option(argument, options.path)->required();
    return command;
  };
  add("init", "Make a workspace with fresh starters", "DIR")
      ->add_flag("--no-solutions", options.no_solutions, "Leave out all that reveals an answer");
  CLI::App* const grade = add("grade", "Grade a class: a folder, or a bulk download", "PATH");
  grade->add_option("--out", options.out, "The folder for the results")->required();
  grade->add_option("--assignment", options.assignment, "The column's name in canvas.csv");
  grade->add_flag("--no-sandbox", options.no_sandbox, "Run strangers' code with your rights");
  CLI::App* const autograde = app.add_subcommand("autograde")->group("");
  autograde->add_option("DIR", options.path);
  for (CLI::App* command :
       {grade, add("gradescope", "Write an autograder bundle", "ZIP"), autograde}) {
    command->add_flag("--hunt", options.hunt, "A point for each hunt, too");
    command->add_flag("--production", options.production, "A point for each production step, too");
  }
  app.add_subcommand("selftest", "Run the kit's own tests")->group("Teach");
  app.add_subcommand("benchmark", "Measure the kit's speed")->group("Teach")->prefix_command();
}

void require_known_command(CLI::App& app, const std::string& word) {
  Strings names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (word.starts_with('-') || contains(names, word)) return;
  const bool is_step = !word.empty() && word.front() >= '0' && word.front() <= '9';
  const std::string guess = is_step ? "check " + word : closest(lowercase(word), names);
  throw Error("there is no command \"{}\". {}", word,
              guess.empty() ? "See scopelings --help." : "Did you mean " + guess + "?");
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  CLI::App app("A C++20 worksheet on resource lifecycles and scope guards.", "scopelings");
  app.get_formatter()->column_width(28);
  add_learner_commands(app, options);
  add_mutant_commands(app, options);
  add_instructor_commands(app, options);
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "scopelings " SCOPELINGS_VERSION);
  app.footer(examples);
  if (argc > 1) require_known_command(app, argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Error("{}. See scopelings --help.", error.what());
  }
  if (options.port < 0 || options.port > 65535) throw Error("a port is a number from 0 to 65535");
  for (const CLI::App* command : app.get_subcommands()) options.command = command->get_name();
  return options;
}

}  // namespace scopelings
