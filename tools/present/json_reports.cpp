#include "present/json_reports.hpp"

#include <algorithm>
#include <array>

#include "present/json.hpp"
#include "present/render.hpp"

namespace scopelings {
namespace {

Json position(std::size_t line, std::size_t column) { return {{"line", line}, {"column", column}}; }

// The whole lines in which two texts differ, and what replaces them.
void locate_change(const std::string& original, const std::string& patched, Json& mutant) {
  const Strings before = split(original, '\n');
  const Strings after = split(patched, '\n');
  const std::size_t shorter = std::min(before.size(), after.size());
  std::size_t head = 0;
  std::size_t tail = 0;
  while (head < shorter && before[head] == after[head]) ++head;
  while (head + tail < shorter &&
         before[before.size() - 1 - tail] == after[after.size() - 1 - tail])
    ++tail;
  // An insertion replaces nothing, which a viewer cannot mark, so it takes in a neighbour.
  while (head + tail == before.size() ||
         (head + tail + 1 == before.size() && before[head].empty())) {
    if (head + tail == 0) break;
    tail > 0 ? --tail : --head;
  }
  const std::size_t last = before.size() - tail;
  mutant["location"] = {{"start", position(head + 1, 1)},
                        {"end", position(last, before.at(last - 1).size() + 1)}};
  mutant["replacement"] =
      join(Strings(after.data() + head, after.data() + after.size() - tail), "\n");
}

Json stryker_mutant(const MutantResult& result, const std::string& source, bool explained) {
  constexpr std::array statuses{"Killed",       "Survived",     "Timeout",
                                "RuntimeError", "CompileError", "RuntimeError"};
  const Mutant& mutant = result.mutant;
  Json json{{"id", mutant.step->id + '/' + mutant.name},
            {"mutatorName", mutant.name},
            {"description", explained ? trim(mutant.mistake + ' ' + mutant.why) : mutant.hunt_hint},
            {"status", statuses.at(static_cast<std::size_t>(result.fate))},
            {"location", {{"start", position(1, 1)}, {"end", position(1, 2)}}},
            {"coveredBy", Json::array()},
            {"killedBy", Json::array()}};
  if (!result.file.empty()) locate_change(source, read_text(result.file), json);
  for (const Check& check : result.verdict.checks) {
    if (check.ran) json["coveredBy"].push_back(check.name);
    if (check.detected && result.caught()) json["killedBy"].push_back(check.name);
  }
  const Check* const failure = result.verdict.first_failure();
  json["statusReason"] =
      result.caught() && failure != nullptr ? render_check(*failure) : result.reason;
  return json;
}

Json empty_report() {
  return {{"schemaVersion", "2"},
          {"thresholds", {{"high", 100}, {"low", 100}}},
          {"framework", {{"name", "scopelings"}, {"version", SCOPELINGS_VERSION}}}};
}

// `baseline` is the run of the tests in `test_file` against correct code.
void add_step(const Kit& kit, const Verdict& baseline, const std::vector<MutantResult>& results,
              const fs::path& test_file, bool explained, Json& report) {
  const fs::path solution = kit.solution_folder(*baseline.step) / baseline.step->file;
  const std::string source = read_text(solution);
  Json& file = report["files"][kit.shown(solution)];
  file = {{"language", "cpp"}, {"source", source}, {"mutants", Json::array()}};
  for (const MutantResult& result : results) {
    file["mutants"].push_back(stryker_mutant(result, source, explained));
  }
  Json& tests = report["testFiles"][kit.shown(test_file)];
  tests = {{"tests", Json::array()}};
  if (!baseline.cause.empty()) tests["problem"] = trim(baseline.cause + '\n' + baseline.quote);
  for (const Check& check : baseline.checks) {
    tests["tests"].push_back({{"id", check.name}, {"name", check.name}, {"valid", check.passed()}});
  }
}

}  // namespace

std::string verdicts_as_json(const Kit& kit, const std::vector<Verdict>& verdicts) {
  Json steps = Json::array();
  for (const Verdict& verdict : verdicts) {
    const Step& step = *verdict.step;
    Json checks = Json::array();
    for (const Check& check : verdict.checks) {
      checks.push_back(
          {{"name", check.name}, {"verdict", check.ran ? name_of(check.status) : "not_run"}});
    }
    steps.push_back(
        {{"id", step.id},
         {"file", kit.shown(kit.exercise_folder(step) / step.file)},
         {"verdict", name_of(verdict.status)},
         {"checks", checks},
         {"blocked_by", verdict.blocked_by != nullptr ? Json(verdict.blocked_by->id) : Json()},
         {"looks_like", verdict.looks_like.empty() ? Json() : Json(verdict.looks_like)},
         {"explanation", render_verdict(kit, verdict, {})}});
  }
  return to_text({{"steps", steps}});
}

std::string mutants_as_json(const Kit& kit, const std::vector<StepMutants>& steps) {
  Json report = empty_report();
  for (const auto& [solution, results] : steps) {
    add_step(kit, solution, results, kit.contract_tests(*solution.step), true, report);
  }
  return to_text(report);
}

std::string hunt_as_json(const Kit& kit, const Hunt& hunt) {
  Json report = empty_report();
  add_step(kit, hunt.validity, hunt.mutants,
           kit.exercise_folder(*hunt.step) / hunt.step->test_file(), false, report);
  return to_text(report);
}

}  // namespace scopelings
