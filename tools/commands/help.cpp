#include "commands/help.hpp"

#include <fmt/format.h>

#include "analysis/answers.hpp"
#include "base/error.hpp"
#include "commands/console.hpp"
#include "present/progress.hpp"

namespace scopelings {
namespace {

Verdict kit_fault(const Step& step, const Error& error) {
  return {.step = &step,
          .status = Status::compile_error,
          .cause = "This could not be checked:",
          .quote = excerpt(error.what(), 10)};
}

std::string hunt_cell(const std::optional<Hunt>& hunt, Style style) {
  if (!hunt) return "checking";
  if (!hunt->started) return style(Tone::faint, "not started");
  if (hunt->validity.status == Status::compile_error) return style(Tone::bad, "compile error");
  const bool has_invalid = hunt->validity.checks_passed() < hunt->validity.checks.size();
  return style(hunt->passed() ? Tone::good : Tone::notice,
               fmt::format("{} of {} caught{}", hunt->caught(), hunt->mutants.size(),
                           has_invalid ? ", invalid test" : ""));
}

}  // namespace

Verdict standing_answer(const Builder& builder, const Step& step) try {
  return grade_answer(builder, step);
} catch (const Error& error) {
  return kit_fault(step, error);
}

Hunt standing_hunt(const Builder& builder, const Step& step) try {
  const bool can_run = builder.kit().has_solutions() && hunt_started(builder.kit(), step);
  return can_run ? hunt(builder, step) : Hunt{&step};
} catch (const Error& error) {
  return {&step, true, kit_fault(step, error)};
}

std::string render_score(const Kit& kit, const Standings& standings, const std::string& track) {
  std::size_t answers = 0;
  std::size_t hunts = 0;
  for (const Standing& standing : standings) {
    if (standing.step->track != track) continue;
    answers += standing.answer && standing.answer->passed() ? 1 : 0;
    hunts += standing.hunt && standing.hunt->passed() ? 1 : 0;
  }
  const std::size_t total = kit.track(track).size();
  return fmt::format("{:10} {} {} of {}{}\n", track, bar(answers, total, 32), answers, total,
                     kit.has_solutions() ? fmt::format("    hunts {} of {}", hunts, total) : "");
}

std::string render_list(const Kit& kit, const Standings& standings, Style style) {
  std::string text;
  for (const std::string& track : kit.tracks()) {
    text += style(Tone::strong, render_score(kit, standings, track));
    for (const auto& [step, answer, hunt, ignored] : standings) {
      if (step->track != track) continue;
      const std::string state =
          fmt::format("{:14}", answer ? words_for(answer->status) : "checking");
      text += fmt::format("  {:24} {}{}\n", step->id, answer ? style(answer->status, state) : state,
                          kit.has_solutions() ? " hunt: " + hunt_cell(hunt, style) : "");
    }
  }
  return text;
}

std::string render_debrief(const Kit& kit, const Step& step) {
  std::string text = wrap(step.debrief);
  if (!kit.has_solutions()) return text;
  return text + fmt::format("\nCompare with the solution: {}\n",
                            kit.shown(kit.solution_folder(step) / step.file));
}

Strings hints_and_one_more(const Kit& kit, const Step& step, Style style) {
  const std::size_t level = raise_hint_level(kit, step);
  if (level == 0) return {"This step has no hints.\n"};
  Strings hints;
  for (std::size_t index = 0; index < level; ++index) {
    hints.push_back(style(Tone::strong, fmt::format("Hint {} of {} for step {}\n", index + 1,
                                                    step.hints.size(), step.number)) +
                    wrap(step.hints[index], 2));
  }
  if (level == step.hints.size() && !kit.has_solutions()) {
    hints.back() += wrap("The hint that gives nearly the code was left out with --no-solutions.");
  }
  return hints;
}

std::string reset_file(const Kit& kit, const Step& step, const std::string& file) {
  const fs::path own = kit.exercise_folder(step) / file;
  const std::string starter = read_bytes(kit.starter_folder(step) / file);
  std::string text;
  if (fs::exists(own)) {
    const std::string work = read_bytes(own);
    if (work == starter) return fmt::format("{} is the starter already.\n", kit.shown(own));
    fs::path backup;
    for (int number = 1; backup.empty() || !write_new(backup, work); ++number) {
      backup = fmt::format("{}.{}.bak", own.string(), number);
    }
    text = fmt::format("Your work is saved as {}\n", kit.shown(backup));
  }
  write_atomically(own, starter);
  return text + fmt::format("{} is the starter again.\n", kit.shown(own));
}

}  // namespace scopelings
