#include "marking/baseline.hpp"

#include "base/error.hpp"
#include "marking/tampering.hpp"
#include "present/render.hpp"

namespace scopelings {
namespace {

// As a submission, so that an instructor's solution may have headers of its own.
Work as_work(const Kit& kit, const Step& step, const fs::path& folder, const std::string& code) {
  Work work = collect_from(kit, {{"exercises/" + step.id, folder}});
  work[step.id].content = code;
  return work;
}

void require_pass(const Kit& kit, const Verdict& verdict, const char* tests) {
  if (verdict.passed()) return;
  throw Error("the solution of step {} does not pass its {}, so no grade could be trusted:\n{}",
              verdict.step->label(), tests, render_review(kit, {verdict}, {.names_logs = false}));
}

}  // namespace

Strings private_checks_in(const std::vector<Verdict>& verdicts, bool only_failed) {
  Strings names;
  for (std::size_t index = 0; index < verdicts.size(); ++index) {
    const Verdict& verdict = verdicts[index];
    for (const std::string& name :
         only_failed && !verdict.reason ? verdict.failed_checks() : verdict.planned)
      names.push_back(fmt::format("{}:{}", index + 1, name));
  }
  return names;
}

Baseline prove(const Builder& builder, const Confinement& confinement, const Syllabus& syllabus,
               const Step& step) {
  const Kit& kit = builder.kit();
  const auto try_file = [&](const fs::path& file, const auto& look_at) {
    const Work work = as_work(kit, step, file.parent_path(), read_text(file));
    const SubmissionRunner runner(builder, confinement, work);
    const Verdict verdict = runner.try_answer(step, EarlierSteps::references);
    look_at(verdict, signs_in_objects(verdict),
            runner.try_privately(step, EarlierSteps::references, syllabus));
  };
  Baseline baseline;
  if (syllabus.partial || !kit.has_solutions()) {
    try_file(kit.starter_folder(step) / step.file,
             [&](const Verdict& verdict, const Strings& signs, const std::vector<Verdict>& hidden) {
               baseline = {verdict.planned, {}, verdict.planned, signs};
               append(baseline.starter_passes, private_checks_in(hidden, false));
               Strings failed = verdict.failed_checks();
               append(failed, private_checks_in(hidden, true));
               for (const std::string& name : failed) std::erase(baseline.starter_passes, name);
             });
  }
  if (!kit.has_solutions()) return baseline;
  try_file(kit.solution(step),
           [&](const Verdict& verdict, const Strings& signs, const std::vector<Verdict>& hidden) {
             require_pass(kit, verdict, "checks when it is run as a submission");
             for (const Verdict& each : hidden) require_pass(kit, each, "private tests");
             baseline.planned = verdict.planned;
             baseline.private_planned = private_checks_in(hidden, false);
             baseline.signs = signs;
           });
  return baseline;
}

std::vector<Mutant> private_mutants(const Syllabus& syllabus, const Step& step) {
  std::vector<Mutant> mutants;
  for (const fs::path& patch : syllabus.private_files({&step, true})) {
    const std::string diff = read_mutant(step, patch).diff;
    // Under a name that a student cannot guess. It has no hint, and needs no header.
    mutants.push_back({.step = &step,
                       .patch = patch,
                       .name = "private-" + digest(patch.filename().native() + diff),
                       .diff = diff});
  }
  return mutants;
}

void prove_hunt(const Builder& builder, const Confinement& confinement, const Syllabus& syllabus,
                const Step& step) {
  const Kit& kit = builder.kit();
  const Work model{
      {Item{&step, true}.name(), {read_text(kit.solution_folder(step) / step.test_file())}}};
  const Hunt hunt =
      SubmissionRunner(builder, confinement, model).try_hunt(step, private_mutants(syllabus, step));
  const auto is_fair = [](const MutantResult& result) {
    return result.caught() || !result.mutant.featured();
  };
  if (!hunt.validity.passed() || !std::all_of(hunt.mutants.begin(), hunt.mutants.end(), is_fair)) {
    throw Error(
        "the model tests do not pass the hunt of step {0}, so no grade could be trusted. Try "
        "./scopelings verify {0}",
        step.label());
  }
  for (const MutantResult& result : hunt.mutants) {
    if (result.caught()) continue;
    const Work work = as_work(kit, step, kit.solution_folder(step), result.code);
    const SubmissionRunner runner(builder, confinement, work);
    std::vector<Verdict> verdicts = runner.try_privately(step, EarlierSteps::references, syllabus);
    verdicts.push_back(runner.try_answer(step, EarlierSteps::references));
    if (std::none_of(verdicts.begin(), verdicts.end(),
                     [](const Verdict& verdict) { return fate_of(verdict) == Fate::caught; })) {
      throw Error(
          "no test catches {}, so it may be right code. Mend it, or add a private test that does",
          result.mutant.patch.string());
    }
  }
}

// A line for each list, with tabs between the names.
void keep_baseline(const Builder& builder, const Step& step, const Baseline& baseline) {
  std::string text;
  for (const Strings* list :
       {&baseline.planned, &baseline.private_planned, &baseline.starter_passes, &baseline.signs})
    text += join(*list, "\t") + '\n';
  builder.stage("baselines/" + step.id, text);
}

Baseline kept_baseline(const Builder& builder, const Step& step) {
  const Strings lines = split(read_bytes(builder.cache() / "staged/baselines" / step.id), '\n');
  const auto list = [&](std::size_t index) { return split(lines.at(index), '\t'); };
  return {list(0), list(1), list(2), list(3)};
}

}  // namespace scopelings
