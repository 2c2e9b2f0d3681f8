#include "coach/commands.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "analysis/answers.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "cli/command_table.hpp"
#include "cli/console.hpp"
#include "cli/entry.hpp"
#include "coach/progress.hpp"
#include "judge/assembly.hpp"
#include "present/coaching.hpp"
#include "present/render.hpp"
#include "present/render_mutants.hpp"
#include "reports/json_reports.hpp"

namespace scopelings {
namespace {

const char* label_for_checking(const Builder& builder) {
  return fs::exists(builder.cache()) ? "Checking" : "Building the tests, once";
}

std::vector<Review> check_with_progress(const Builder& builder, const Steps& steps) {
  ProgressBar progress(label_for_checking(builder), steps.size());
  return review_answers(builder, steps, [&] { progress.advance(); });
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

void print_review(const Kit& kit, const Review& review) {
  const Style style = Style::of_output();
  const Step& step = *review.verdict.step;
  fmt::print("{}\n{}", render_heading(kit, step, step.file, style),
             render_review(kit, review, style));
}

// The outcome is printed at once, as the search for its cause may have more to build and run.
void print_one(const Builder& builder, const Verdict& verdict, const std::vector<Verdict>& known,
               bool waits_for_clang_tidy = false) {
  const Kit& kit = builder.kit();
  const Style style = Style::of_output();
  const Step& step = *verdict.step;
  fmt::print("{}\n{}", render_heading(kit, step, step.file, style),
             render_outcome(kit, verdict, style));
  std::fflush(stdout);
  Diagnosis diagnosis = find_cause(builder, verdict, known);
  if (waits_for_clang_tidy && verdict.passed())
    diagnosis.remarks = with_clang_tidy(builder, learner_trial(builder, step), diagnosis.remarks);
  fmt::print("{}", render_advice(kit, {verdict, diagnosis}, style));
  if (verdict.passed()) fmt::print("\n{}", render_debrief(kit, step));
}

int check_one(const Builder& builder, const Step& step, bool waits_for_clang_tidy) {
  const Verdict verdict = [&] {
    const ProgressBar progress(label_for_checking(builder), 1);
    return grade_answer(builder, step);
  }();
  print_one(builder, verdict, {}, waits_for_clang_tidy);
  return exit_status(verdict.status);
}

void print_track(const Kit& kit, const std::vector<Review>& reviews) {
  const Style style = Style::of_output();
  Score score{reviews.front().verdict.step->track, false, reviews.size()};
  std::string table;
  bool cure_named = false;
  for (const Review& review : reviews) {
    const Verdict& verdict = review.verdict;
    const Step* const earlier = review.diagnosis.blocked_by;
    score.count(*verdict.step, verdict.passed());
    table += fmt::format(
        "  {:24} {}{}\n", verdict.step->id, style(verdict.status, words_for(verdict.status)),
        earlier != nullptr ? fmt::format(": mend step {} first", earlier->label()) : "");
    const bool has_own_failure =
        !verdict.passed() && verdict.status != Status::not_started && earlier == nullptr;
    if (!has_own_failure && verdict.warnings.empty() && review.diagnosis.remarks.empty()) continue;
    if (verdict.status == Status::unverified && std::exchange(cure_named, true)) continue;
    if (review.diagnosis.is_as_reported && score.next != verdict.step) continue;
    print_review(kit, review);
    fmt::print("\n");
  }
  fmt::print("{}{}", table, render_score(kit, score));
}

}  // namespace

int show_status(const Builder& builder) {
  const Kit& kit = builder.kit();
  const Standings standings = survey(builder);
  const auto current = std::find_if(standings.begin(), standings.end(), [](const Standing& one) {
    return !one.answer->shows_no_mistake();
  });
  fmt::print("{}", render_progress(kit, standings, kit.main_track()));
  std::vector<Verdict> known;
  for (const Standing& standing : standings) known.push_back(*standing.answer);
  for (const Verdict& verdict : known) {
    if (verdict.status != Status::unverified) continue;
    fmt::print("\n");
    print_review(kit, {verdict});
    return wrong_usage;
  }
  if (current == standings.end()) {
    fmt::print("\nEvery step passes. {}\n",
               kit.has_solutions()
                   ? "Now try to break them: ./scopelings hunt " + standings.front().step->label()
                   : "To hand them in: ./scopelings submit");
    return all_passed;
  }
  const Step& step = *current->step;
  if (current != standings.begin() && current[-1].step->track != step.track &&
      kit.is_untouched(step)) {
    fmt::print("\n{}", render_ending(kit, *current[-1].step, &step, Style::of_output()));
    return all_passed;
  }
  if (step.track != kit.main_track()) {
    fmt::print("{}\nThe {} is complete. The {} track is optional.\n",
               render_progress(kit, standings, step.track), kit.main_track(), step.track);
  }
  fmt::print("\n");
  const bool was_skipped = current->answer->status == Status::not_started;
  print_one(builder, was_skipped ? grade_answer(builder, step) : *current->answer, known);
  fmt::print("\n{}", render_next(kit, step));
  fmt::print("Then: ./scopelings check {}    Stuck? ./scopelings hint\n", step.label());
  return all_passed;
}

int check_command(const Builder& builder, const Steps& steps, bool as_json) {
  const Kit& kit = builder.kit();
  if (steps.size() == 1 && !as_json) return check_one(builder, *steps.front(), false);
  const std::vector<Review> reviews = check_with_progress(builder, steps);
  if (as_json) {
    fmt::print("{}", verdicts_as_json(kit, reviews));
  } else {
    print_track(kit, reviews);
  }
  int status = all_passed;
  for (const Review& review : reviews)
    status = std::max(status, exit_status(review.verdict.status));
  return status;
}

int review_command(const Builder& builder, const Step& step) {
  return check_one(builder, step, true);
}

int list_command(const Builder& builder) {
  fmt::print("{}", render_list(builder.kit(), survey(builder), Style::of_output()));
  return all_passed;
}

int hint_command(const Builder& builder, const Step* step) {
  for (const Step* candidate : builder.kit().all()) {
    if (step == nullptr && !standing_answer(builder, *candidate).shows_no_mistake())
      step = candidate;
  }
  fmt::print("{}", step != nullptr ? join(render_hints(builder.kit(), *step,
                                                       raise_hint_level(builder.kit(), *step),
                                                       Style::of_output()),
                                          "")
                                   : "Every step passes. For a step's hints, name it.\n");
  return all_passed;
}

int solution_command(const Builder& builder, const Step& step, bool without_asking) {
  const Kit& kit = builder.kit();
  kit.require_solutions("showing a solution");
  if (!without_asking && !grade_answer(builder, step).shows_no_mistake()) {
    const std::string answer = lowercase(
        ask(fmt::format("Step {} does not pass yet. Show its solution anyway? [y/N]", step.label()))
            .value_or(""));
    if (answer != "y" && answer != "yes") {
      fmt::print("Not shown. For a nudge: ./scopelings hint {}\n", step.label());
      return not_passed;
    }
  }
  const fs::path own = kit.answer(step);
  const fs::path solution = kit.solution(step);
  const std::string diff = diff_of(as_text(read_if_there(own)), read_text(solution), kit.shown(own),
                                   kit.shown(solution));
  fmt::print("{}", diff.empty() ? "Your file is the same as the solution.\n"
                                : render_diff(diff, Style::of_output()));
  return all_passed;
}

int reset_command(const Kit& kit, const Step& step, bool tests) {
  if (tests) require_test_file(kit, step);
  fmt::print("{}", render_reset(kit, reset_file(kit, step, tests ? step.test_file() : step.file)));
  return all_passed;
}

int reset_given_command(const Kit& kit) {
  const std::vector<Reset> resets = reset_given(kit);
  if (resets.empty()) fmt::print("exercises/given/ is as the kit has it already.\n");
  for (const Reset& reset : resets) fmt::print("{}", render_reset(kit, reset));
  return all_passed;
}

int serve_command(const Builder& builder, int port, bool use_solution) {
  const Kit& kit = builder.kit();
  const Step& app = kit.step(Edition::app_step);
  if (port < 0 || port > 65535) throw Error("a port is a number from 0 to 65535");
  if (use_solution) {
    kit.require_solutions("serve --solution");
  } else if (const Review review = check_with_progress(builder, {&app}).front();
             !review.verdict.shows_no_mistake()) {
    print_review(kit, review);
    fmt::print("\nYour app can be served once step {} passes.{}\n", app.label(),
               kit.has_solutions() ? " Until then: ./scopelings serve --solution" : "");
    return not_passed;
  }
  const Driver server{Driver::program, kit.root() / "tools/harness/serve_main.cpp"};
  const Trial trial = use_solution ? Trial{app, "served/solution",
                                           solutions_with(kit, app, kit.solution(app)), server}
                                   : learner_trial(builder, app, server);
  const auto built = [&] {
    const ProgressBar progress("Building the server", 1);
    const bool sanitized = builder.probe(Sanitizer::address, nullptr).succeeded();
    return build(builder, trial, sanitized ? Sanitizer::address : Sanitizer::none);
  }();
  if (const BuildError* const error = std::get_if<BuildError>(&built)) {
    print_review(kit, {{&app, Status::compile_error, error->reason, {}, {}, error->log}});
    return not_passed;
  }
  Strings variables = builder.toolchain().run_environment;
  for (std::string& variable : variables) putenv(variable.data());
  use_fixed_addresses();
  hand_over_to({std::get<Binary>(built).file, std::to_string(port)});
}

}  // namespace scopelings
