// Reads the options of the commands that only scopelings-teach has.
#include "commands/teach.hpp"

#include "base/error.hpp"
#include "commands/options.hpp"

namespace scopelings {
namespace {

Syllabus syllabus_for(const Kit& kit, const Options& options) {
  if (!options.has("syllabus"))
    return syllabus_of_tracks(kit, options.all("track"), options.has("production"),
                              options.has("hunt"));
  if (options.has("track") || options.has("production") || options.has("hunt"))
    throw Error("a syllabus says what is graded, so leave out --track, --production and --hunt");
  Syllabus syllabus = read_syllabus(kit, options.value("syllabus"));
  for (const Item& item : syllabus.items) {
    if (item.has_private_tests && syllabus.private_files(*item.step).empty())
      throw Error("{} is a hand-out's copy, which lacks the private tests. Give your own.",
                  options.value("syllabus"));
  }
  return syllabus;
}

}  // namespace

int run_teaching_command(const Builder& builder, const Options& options) {
  const Kit& kit = builder.kit();
  const std::string& command = options.command;
  const std::string first = options.argument(0);
  if (command == "submit") return submit_command(builder, first.empty() ? "submission.zip" : first);
  if (command == "new") return new_command(kit, first, options.value("track"));
  if (command == "verify") return verify_command(builder, kit.step(first));

  const Syllabus syllabus = syllabus_for(kit, options);
  if (command == "init") {
    return init_command(kit, first, !options.has("no-solutions"),
                        options.has("syllabus") ? &syllabus : nullptr);
  }
  if (command == "grade") {
    const std::string column = syllabus.title.empty() ? "scopelings" : syllabus.title;
    return grade_command(builder, syllabus,
                         {first, options.value("out"), options.has("no-sandbox"),
                          options.value("assignment", column), options.value("moodle")});
  }
  const int timeout = number_in(options.value("timeout", "600"));
  if (timeout < 1) throw Error("--timeout takes a number of seconds");
  return command == "gradescope" ? gradescope_command(kit, first, syllabus, timeout)
                                 : autograde_command(builder, first, syllabus, timeout);
}

}  // namespace scopelings
