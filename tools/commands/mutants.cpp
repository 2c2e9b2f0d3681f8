// `mutants` and `hunt`: run them, and show what happened.
#include <fstream>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "commands/console.hpp"
#include "commands/entry.hpp"
#include "commands/lab.hpp"
#include "present/json_reports.hpp"
#include "present/pages.hpp"

namespace scopelings {
namespace {

std::vector<StepMutants> check_all(const Builder& builder, const Steps& steps) {
  std::vector<StepMutants> all(steps.size());
  for (std::size_t index = 0; index < steps.size(); ++index) {
    for (const Mutant& mutant : mutants_of(builder.kit(), *steps[index])) {
      all[index].results.push_back({mutant});
    }
  }
  std::vector<std::pair<const Verdict*, MutantResult*>> jobs;
  for (StepMutants& step : all) {
    for (MutantResult& result : step.results) jobs.emplace_back(&step.solution, &result);
  }

  ProgressBar progress("Checking mutants", steps.size() + jobs.size());
  in_parallel(steps.size(), [&](std::size_t index) {
    all[index].solution = check_solution(builder, *steps[index]);
    progress.advance();
  });
  in_parallel(jobs.size(), [&](std::size_t index) {
    MutantResult& result = *jobs[index].second;
    result = check_mutant(builder, result.mutant, *jobs[index].first);
    progress.advance();
  });
  return all;
}

}  // namespace

int mutants_command(const Builder& builder, const Steps& steps, bool as_json,
                    const fs::path& page) {
  const Kit& kit = builder.kit();
  kit.require_solutions("checking mutants");
  const Style style = Style::of_output();
  const std::vector<StepMutants> all = check_all(builder, steps);
  std::string table;
  std::size_t caught = 0;
  std::size_t total = 0;
  bool sound = true;
  for (const auto& [solution, results] : all) {
    table += style(Tone::strong, solution.step->id) + '\n';
    if (!solution.passed()) table += "The solution:\n" + render_verdict(kit, solution, style);
    if (results.empty()) table += "  It has no mutants, so nothing shows that its tests work.\n";
    sound &= solution.passed() && !results.empty();
    for (const MutantResult& result : results) {
      table += render_mutant(result, style);
      caught += result.caught() ? 1 : 0;
    }
    total += results.size();
  }
  table += fmt::format("\n{} of {} mutants caught\n", caught, total);
  if (!page.empty()) {
    fs::create_directories(fs::absolute(page).parent_path());
    // Not by rename, which would replace a link or a device that the user has named.
    if (!(std::ofstream(page) << mutants_page(kit, all) << std::flush))
      throw Error("cannot write {}", page.string());
    table += fmt::format("Wrote {}\n", page.string());
  }
  fmt::print("{}", as_json ? mutants_as_json(kit, all) : table);
  return exit_status(sound && caught == total);
}

int hunt_command(const Builder& builder, const Step& step, bool as_json, bool with_diffs) {
  const Kit& kit = builder.kit();
  const Style style = Style::of_output();
  const Hunt result = [&] {
    const ProgressBar progress("Hunting", 1);
    return hunt(builder, step);
  }();
  if (as_json) {
    fmt::print("{}", hunt_as_json(kit, result));
    return exit_status(result.passed());
  }
  fmt::print("{}\n{}", render_heading(kit, step, step.test_file(), style),
             render_hunt(kit, result, style));
  for (const MutantResult& survivor : result.mutants) {
    if (!with_diffs || survivor.caught()) continue;
    fmt::print("\n{}{}", wrap(survivor.mutant.name + ": " + survivor.mutant.mistake),
               render_diff(survivor.mutant.diff, style));
  }
  return exit_status(result.passed());
}

}  // namespace scopelings
