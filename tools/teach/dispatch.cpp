// Reads the options of the commands that only scopelings-teach has.
#include "teach/dispatch.hpp"

#include "base/error.hpp"
#include "classroom/sandbox.hpp"
#include "cli/options.hpp"
#include "teach/commands.hpp"

namespace scopelings {
namespace {

// Nothing if the options do not say what is graded.
std::optional<Syllabus> syllabus_for(const Kit& kit, const Options& options) {
  const bool names_tracks =
      options.has("track") || options.has("production") || options.has("hunt");
  if (!options.has("syllabus")) {
    Strings tracks = options.has("track") ? options.all("track") : Strings{kit.main_track()};
    if (options.has("production")) tracks.emplace_back("production");
    if (names_tracks) return syllabus_of_tracks(kit, tracks, options.has("hunt"));
    return std::nullopt;
  }
  if (names_tracks)
    throw Error("a syllabus says what is graded, so leave out --track, --production and --hunt");
  Syllabus syllabus = read_syllabus(kit, options.value("syllabus"));
  for (const Item& item : syllabus.items) {
    if (item.has_private_tests && syllabus.private_files(item).empty())
      throw Error("{} is a hand-out's copy, which lacks the private tests. Give your own.",
                  options.value("syllabus"));
  }
  return syllabus;
}

int run_class_command(const Builder& builder, const Options& options) {
  const std::optional<Syllabus> syllabus = syllabus_for(builder.kit(), options);
  if (options.has("roster") && options.has("moodle"))
    throw Error("Moodle's worksheet is the roster, so give only one of --roster and --moodle");
  if (options.has("latest") && options.argument(0).empty())
    throw Error("--latest needs the PATH of the batch that is the latest");
  std::unique_ptr<Confinement> confinement = std::make_unique<Unconfined>();
  if (!options.has("no-sandbox"))
    confinement = std::make_unique<Bubblewrap>(builder.toolchain().folders);
  if (options.command == "questions")
    return questions_command(builder, *confinement, options.value("out"));
  return grade_command(builder, *confinement,
                       {.submissions = options.argument(0),
                        .out = options.value("out"),
                        .syllabus = syllabus,
                        .roster = options.value("roster", options.value("moodle")),
                        .roster_is_moodles = options.has("moodle"),
                        .column = options.value("assignment"),
                        .changes_syllabus = options.has("change-syllabus"),
                        .is_latest = options.has("latest")});
}

}  // namespace

int run_teaching_command(const Builder& builder, const Options& options) {
  const Kit& kit = builder.kit();
  const std::string& command = options.command;
  const std::string first = options.argument(0);
  if (command == "mutants") {
    return mutants_command(builder, first.empty() ? kit.all() : kit.select(first),
                           {options.has("generate"), options.has("record"), options.has("json"),
                            options.value("html")});
  }
  if (command == "new") return new_command(kit, first, options.value("track"));
  if (command == "verify") return verify_command(builder, kit.step(first));
  if (command == "grade" || command == "questions") return run_class_command(builder, options);

  const Syllabus syllabus =
      syllabus_for(kit, options).value_or(syllabus_of_tracks(kit, {kit.main_track()}, false));
  if (command == "init") {
    return init_command(kit, first, !options.has("no-solutions"),
                        options.has("syllabus") ? &syllabus : nullptr);
  }
  const int timeout = number_in(options.value("timeout", "600"));
  if (timeout < 1) throw Error("--timeout takes a number of seconds");
  return command == "gradescope" ? gradescope_command(kit, first, syllabus, timeout)
                                 : autograde_command(builder, first, syllabus, timeout);
}

}  // namespace scopelings
