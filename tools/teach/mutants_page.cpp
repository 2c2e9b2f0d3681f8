#include "teach/mutants_page.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "present/render.hpp"
#include "present/render_mutants.hpp"
#include "reports/json.hpp"
#include "reports/page_template.hpp"

namespace scopelings {
namespace {

Json diff_lines(const std::string& diff) {
  Json lines = Json::array();
  for (const std::string& line : split(diff, '\n')) {
    lines.push_back({{"text", line},
                     {"kind", line.starts_with('+')   ? "added"
                              : line.starts_with('-') ? "removed"
                                                      : "same"}});
  }
  return lines;
}

// `kills` counts, for each of the solution's checks, the mutants that it caught.
Json mutant_row(const MutantResult& result, const Verdict& solution, std::vector<int>& kills) {
  const Mutant& mutant = result.mutant;
  Json cells = Json::array();
  const Check* shown = result.verdict.first_failure();
  int catching = 0;
  for (std::size_t index = 0; index < solution.checks.size(); ++index) {
    const Check* const check = result.verdict.check_named(solution.checks[index].name);
    const bool catches = check != nullptr && check->detected;
    const bool named = catches && check->is_named(mutant.caught_by);
    if (named) shown = check;
    kills[index] += catches ? 1 : 0;
    catching += catches ? 1 : 0;
    cells.push_back({{"catches", catches}, {"named", named}});
  }
  return {{"name", mutant.name},
          {"anchor", mutant.step->id + '-' + digest(mutant.name)},
          {"step", mutant.step->id},
          {"caught", result.caught() || result.fate == Fate::excused},
          {"fate", words_for(result)},
          {"lone", result.caught() && catching == 1 && !mutant.generated()},
          {"cells", cells},
          {"mistake", mutant.mistake},
          {"why", mutant.why},
          {"reason", reason_for(result)},
          {"diff", diff_lines(mutant.diff)},
          {"failure", shown != nullptr
                          ? plain_words(shown->name) + "\n\n" + render_check(*shown, *mutant.step)
                          : "No test failed."}};
}

Json step_section(const Kit& kit, const StepMutants& step) {
  const Verdict& solution = step.solution;
  std::vector<int> kills(solution.checks.size());
  Json rows = Json::array();
  for (const bool caught : {false, true}) {
    for (const MutantResult& result : step.results) {
      if (result.caught() == caught) rows.push_back(mutant_row(result, solution, kills));
    }
  }
  Json tests = Json::array();
  for (std::size_t index = 0; index < kills.size(); ++index) {
    tests.push_back({{"number", index + 1},
                     {"words", plain_words(solution.checks[index].name)},
                     {"kills", kills[index]},
                     {"idle", kills[index] == 0}});
  }
  return {{"id", solution.step->id},
          {"title", fmt::format("Step {}: {}", solution.step->label(), solution.step->title)},
          {"solution_passes", solution.passed()},
          {"solution", render_review(kit, {solution}, {.names_logs = false})},
          {"tests", tests},
          {"mutants", rows}};
}

}  // namespace

std::string mutants_page(const Kit& kit, const std::vector<StepMutants>& steps) {
  Json sections = Json::array();
  Json survivors = Json::array();
  std::size_t total = 0;
  for (const StepMutants& step : steps) {
    sections.push_back(step_section(kit, step));
    for (const MutantResult& result : step.results) total += result.fate == Fate::excused ? 0 : 1;
    for (const Json& row : sections.back()["mutants"]) {
      if (row["caught"] == false) survivors.push_back(row);
    }
  }
  return fill_page(kit, "teach/mutants.html",
                   {{"steps", sections},
                    {"survivors", survivors},
                    {"any_survive", !survivors.empty()},
                    {"number_caught", total - survivors.size()},
                    {"total", total}});
}

}  // namespace scopelings
