#include "commands/learn.hpp"

#include <algorithm>
#include <cstdlib>

#include "analysis/answers.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "commands/console.hpp"
#include "commands/entry.hpp"
#include "commands/help.hpp"
#include "present/json_reports.hpp"

namespace scopelings {
namespace {

const char* label_for_checking(const Builder& builder) {
  return fs::exists(builder.cache()) ? "Checking" : "Building the tests, once";
}

std::vector<Verdict> check_with_progress(const Builder& builder, const Steps& steps) {
  ProgressBar progress(label_for_checking(builder), steps.size());
  return check_answers(builder, steps, [&] { progress.advance(); });
}

// Graded afresh, so it is true of the files as they are now.
Standings survey(const Builder& builder) {
  Standings standings;
  for (const Step* step : builder.kit().all()) standings.push_back({step});
  ProgressBar progress("Checking", standings.size());
  in_parallel(standings.size(), [&](std::size_t index) {
    Standing& standing = standings[index];
    standing.answer = standing_answer(builder, *standing.step);
    standing.hunt = standing_hunt(builder, *standing.step);
    progress.advance();
  });
  return standings;
}

void print_verdict(const Kit& kit, const Verdict& verdict) {
  const Style style = Style::of_output();
  fmt::print("{}\n{}", render_heading(kit, *verdict.step, verdict.step->file, style),
             render_verdict(kit, verdict, style));
}

// The outcome is printed at once. The first search for its cause may have mutants to build.
bool check_one(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  const Style style = Style::of_output();
  fmt::print("{}\n", render_heading(kit, step, step.file, style));
  Verdict verdict = [&] {
    const ProgressBar progress(label_for_checking(builder), 1);
    return grade_answer(builder, step);
  }();
  fmt::print("{}", render_outcome(kit, verdict, style));
  find_cause(builder, verdict);
  fmt::print("{}", render_advice(kit, verdict, style));
  if (verdict.passed()) fmt::print("\n{}", render_debrief(kit, step));
  return verdict.passed();
}

void print_next(const Kit& kit, const Step& step) {
  fmt::print("Next, edit {}\n", kit.shown(kit.exercise_folder(step) / step.file));
}

void print_track(const Kit& kit, const std::vector<Verdict>& verdicts) {
  const Style style = Style::of_output();
  const Step* next = nullptr;
  std::size_t passed = 0;
  std::string table;
  for (const Verdict& verdict : verdicts) {
    const Step& step = *verdict.step;
    passed += verdict.passed() ? 1 : 0;
    if (next == nullptr && !verdict.passed()) next = &step;
    const Step* const earlier = verdict.blocked_by;
    table +=
        fmt::format("  {:24} {}{}\n", step.id, style(verdict.status, words_for(verdict.status)),
                    earlier != nullptr ? fmt::format(": mend step {} first", earlier->number) : "");
    const bool has_own_failure =
        !verdict.passed() && verdict.status != Status::not_started && earlier == nullptr;
    if (!has_own_failure && verdict.warnings.empty()) continue;
    print_verdict(kit, verdict);
    fmt::print("\n");
  }
  fmt::print("{}\nYour {} score: {} of {}\n", table, verdicts.front().step->track, passed,
             verdicts.size());
  if (next != nullptr) print_next(kit, *next);
}

}  // namespace

int show_status(const Builder& builder) {
  const Kit& kit = builder.kit();
  const Standings standings = survey(builder);
  const auto current = std::find_if(standings.begin(), standings.end(),
                                    [](const Standing& one) { return !one.answer->passed(); });
  fmt::print("{}", render_score(kit, standings, main_track));
  if (current == standings.end()) {
    fmt::print("\nEvery step passes. Now try to break them: ./scopelings hunt 1\n");
    return all_passed;
  }
  const Step& step = *current->step;
  if (step.track != main_track) {
    fmt::print("{}\nThe worksheet is complete. The {} track is optional.\n",
               render_score(kit, standings, step.track), step.track);
  }
  fmt::print("\n");
  check_one(builder, step);
  fmt::print("\n");
  print_next(kit, step);
  fmt::print("Then: ./scopelings check {}    Stuck? ./scopelings hint\n", step.number);
  return all_passed;
}

int check_command(const Builder& builder, const Steps& steps, bool as_json) {
  const Kit& kit = builder.kit();
  if (steps.size() == 1 && !as_json) return exit_status(check_one(builder, *steps.front()));
  const std::vector<Verdict> verdicts = check_with_progress(builder, steps);
  if (as_json) {
    fmt::print("{}", verdicts_as_json(kit, verdicts));
  } else {
    print_track(kit, verdicts);
  }
  return exit_status(
      std::all_of(verdicts.begin(), verdicts.end(), [](const Verdict& v) { return v.passed(); }));
}

int list_command(const Builder& builder) {
  fmt::print("{}", render_list(builder.kit(), survey(builder), Style::of_output()));
  return all_passed;
}

int hint_command(const Builder& builder, const Step* step) {
  for (const Step* candidate : builder.kit().all()) {
    if (step == nullptr && !grade_answer(builder, *candidate).passed()) step = candidate;
  }
  fmt::print("{}", step != nullptr
                       ? join(hints_and_one_more(builder.kit(), *step, Style::of_output()), "")
                       : "Every step passes. For a step's hints, name it.\n");
  return all_passed;
}

int solution_command(const Builder& builder, const Step& step, bool without_asking) {
  const Kit& kit = builder.kit();
  kit.require_solutions("showing a solution");
  if (!without_asking && !grade_answer(builder, step).passed()) {
    const std::string answer = lowercase(
        ask(fmt::format("Step {} does not pass yet. Show its solution anyway? [y/N]", step.number))
            .value_or(""));
    if (answer != "y" && answer != "yes") {
      fmt::print("Not shown. For a nudge: ./scopelings hint {}\n", step.number);
      return not_passed;
    }
  }
  const fs::path own = kit.exercise_folder(step) / step.file;
  const fs::path solution = kit.solution_folder(step) / step.file;
  const std::string diff = diff_of(as_text(read_if_there(own)), read_text(solution), kit.shown(own),
                                   kit.shown(solution));
  fmt::print("{}", diff.empty() ? "Your file is the same as the solution.\n"
                                : render_diff(diff, Style::of_output()));
  return all_passed;
}

int reset_command(const Kit& kit, const Step& step, bool tests) {
  fmt::print("{}", reset_file(kit, step, tests ? step.test_file() : step.file));
  return all_passed;
}

int serve_command(const Builder& builder, int port, bool use_solution) {
  const Kit& kit = builder.kit();
  const Step& app = kit.step("07_ready_request");
  Trial trial = learner_trial(kit, app);
  if (use_solution) {
    kit.require_solutions("serve --solution");
    trial = with_solutions(kit, app, "solution", kit.solution_folder(app) / app.file);
  } else if (const Verdict verdict = check_with_progress(builder, {&app}).front();
             !verdict.passed()) {
    print_verdict(kit, verdict);
    fmt::print("\nYour app can be served once step {} passes.{}\n", app.number,
               kit.has_solutions() ? " Until then: ./scopelings serve --solution" : "");
    return not_passed;
  }
  trial.name = "serve/" + trial.name;
  trial.driver = {kit.root() / "tools/harness/serve_main.cpp"};
  const Verdict built = [&] {
    const ProgressBar progress("Building the server", 1);
    return build(builder, trial, Sanitizer::address);
  }();
  if (!built.passed()) {
    print_verdict(kit, built);
    return not_passed;
  }
  Strings variables = builder.toolchain().run_environment;
  for (std::string& variable : variables) putenv(variable.data());
  use_fixed_addresses();
  hand_over_to({built.binary, std::to_string(port)});
}

}  // namespace scopelings
