#include "marking/baseline.hpp"

#include "base/error.hpp"
#include "marking/tampering.hpp"
#include "reports/json.hpp"

namespace scopelings {
namespace {

// As a submission, so that an instructor's solution may have headers of its own.
Work as_work(const Kit& kit, const Step& step, const fs::path& folder, const std::string& code) {
  Work work = collect_from(kit, {{"exercises/" + step.id, folder}});
  work[step.id].content = code;
  return work;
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
    const Desk desk(builder, confinement, work);
    const Verdict verdict = desk.try_answer(step, Company::references);
    look_at(verdict, signs_in_objects(verdict),
            desk.try_privately(step, Company::references, syllabus));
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
             if (!verdict.passed()) throw Unproved{verdict, false};
             for (const Verdict& each : hidden) {
               if (!each.passed()) throw Unproved{each, true};
             }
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
      Desk(builder, confinement, model).try_hunt(step, private_mutants(syllabus, step));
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
    const Desk desk(builder, confinement, work);
    std::vector<Verdict> verdicts = desk.try_privately(step, Company::references, syllabus);
    verdicts.push_back(desk.try_answer(step, Company::references));
    if (std::none_of(verdicts.begin(), verdicts.end(),
                     [](const Verdict& verdict) { return fate_of(verdict) == Fate::caught; })) {
      throw Error(
          "no test catches {}, so it may be right code. Mend it, or add a private test that does",
          result.mutant.patch.string());
    }
  }
}

void keep_baseline(const Builder& builder, const Step& step, const Baseline& baseline) {
  builder.stage("baselines/" + step.id,
                to_text(Json::array({baseline.planned, baseline.private_planned,
                                     baseline.starter_passes, baseline.signs})));
}

Baseline kept_baseline(const Builder& builder, const Step& step) {
  const Json lists = Json::parse(read_bytes(builder.cache() / "staged/baselines" / step.id));
  return {lists.at(0), lists.at(1), lists.at(2), lists.at(3)};
}

}  // namespace scopelings
