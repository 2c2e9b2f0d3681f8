#include "classroom/baseline.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "classroom/tampering.hpp"

namespace scopelings {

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
               const Step& step, const DescribeFailure& describe) {
  const Kit& kit = builder.kit();
  Work work;
  const auto try_file = [&](const fs::path& file, const auto& look_at) {
    // As a submission, so that an instructor's solution may have headers of its own.
    work = collect(kit, {{}, {{"exercises/" + step.id, file.parent_path()}}});
    work[step.id].content = read_text(file);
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
  const auto require_pass = [&](const Verdict& verdict, const char* tests) {
    if (verdict.passed()) return;
    throw Error("the solution of step {} does not pass its {}, so no grade could be trusted:\n{}",
                step.label(), tests, describe(verdict));
  };
  try_file(kit.solution(step),
           [&](const Verdict& verdict, const Strings& signs, const std::vector<Verdict>& hidden) {
             require_pass(verdict, "checks when it is run as a submission");
             for (const Verdict& each : hidden) require_pass(each, "private tests");
             baseline.planned = verdict.planned;
             baseline.private_planned = private_checks_in(hidden, false);
             baseline.signs = signs;
           });
  return baseline;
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
