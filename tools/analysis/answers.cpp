#include "analysis/answers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/diagnosis.hpp"
#include "base/parallel.hpp"

namespace scopelings {
namespace {

Verdict missing_file(const Kit& kit, const Step& step) {
  const fs::path folder = kit.exercise_folder(step);
  std::string cause = fmt::format("{} is missing. ", kit.shown(folder / step.file));
  for (const fs::path& file : entries_of(folder)) {
    if (lowercase(file.filename()) != step.file) continue;
    cause += fmt::format("Rename {} to {}: letter case matters. Or: ", file.filename().string(),
                         step.file);
  }
  cause += fmt::format("./scopelings reset {} brings back the starter.", step.number);
  return {.step = &step, .status = Status::compile_error, .cause = cause};
}

// If so, the failure is the step's own, whatever else is wrong with the earlier ones.
bool fails_alike_on_solutions(const Builder& builder, const Verdict& verdict) {
  const Kit& kit = builder.kit();
  const Step& step = *verdict.step;
  // Another time-out would keep the learner waiting too long.
  if (!kit.has_solutions() || verdict.status == Status::timed_out) return false;
  const fs::path file = kit.exercise_folder(step) / step.file;
  return fail_alike(verdict, judge(builder, with_solutions(kit, step, "alone/" + step.id, file)));
}

}  // namespace

Trial learner_trial(const Kit& kit, const Step& step) {
  return assemble(kit, step, "yours/" + step.id, [&](const Step& other) {
    // Should an answer call a later step, that step's state must not decide its verdict.
    const bool borrowed = other.number > step.number && kit.has_solutions();
    return (borrowed ? kit.solution_folder(other) : kit.exercise_folder(other)) / other.file;
  });
}

Verdict grade_answer(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  const fs::path file = kit.exercise_folder(step) / step.file;
  if (!fs::is_regular_file(file)) return missing_file(kit, step);
  if (kit.is_starter(step, step.file, read_if_there(file))) return {&step, Status::not_started};
  return judge(builder, learner_trial(kit, step));
}

void find_cause(const Builder& builder, Verdict& verdict, const std::vector<Verdict>& known) {
  const Kit& kit = builder.kit();
  const Step& step = *verdict.step;
  if (verdict.passed() || verdict.status == Status::not_started) return;
  if (!fs::is_regular_file(kit.exercise_folder(step) / step.file)) return;
  // Only a header can make the step's own file fail to compile.
  const bool own_error =
      verdict.cause.starts_with(kit.shown(kit.exercise_folder(step) / step.file));
  for (const Step* earlier : kit.all()) {
    if (!step.builds_on(*earlier) || (own_error && !earlier->is_header())) continue;
    const auto found = std::find_if(known.begin(), known.end(),
                                    [&](const Verdict& other) { return other.step == earlier; });
    if (found != known.end() ? found->passed() : grade_answer(builder, *earlier).passed()) continue;
    if (!fails_alike_on_solutions(builder, verdict)) verdict.blocked_by = earlier;
    break;
  }
  diagnose(builder, verdict);
}

Verdict check_answer(const Builder& builder, const Step& step) {
  Verdict verdict = grade_answer(builder, step);
  find_cause(builder, verdict);
  return verdict;
}

std::vector<Verdict> check_answers(const Builder& builder, const Steps& steps,
                                   const std::function<void()>& done) {
  std::vector<Verdict> verdicts(steps.size());
  in_parallel(steps.size(), [&](std::size_t index) {
    verdicts[index] = grade_answer(builder, *steps[index]);
    done();
  });
  for (Verdict& verdict : verdicts) find_cause(builder, verdict, verdicts);
  return verdicts;
}

}  // namespace scopelings
