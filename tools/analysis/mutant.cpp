#include "analysis/mutant.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/fields.hpp"

namespace scopelings {
namespace {

void decide_fate(MutantResult& result) {
  const Verdict& verdict = result.verdict;
  const std::string& name = result.mutant.caught_by;
  const auto named = std::find_if(verdict.checks.begin(), verdict.checks.end(),
                                  [&](const Check& check) { return check.is_named(name); });
  result.fate = Fate::survived;
  if (verdict.status == Status::compile_error) {
    result.fate = Fate::does_not_compile;
    result.reason = verdict.cause + '\n' + indent(verdict.quote, 2);
  } else if (verdict.status == Status::timed_out) {
    result.fate = Fate::timed_out;
    result.reason = "A time-out proves nothing. The test must fail by itself.";
  } else if (verdict.passed()) {
    result.reason = "Every test passed: a test is missing, or the patch changes no behaviour.";
  } else if (named == verdict.checks.end()) {
    result.reason = fmt::format("No test named {} ran. {}", name, verdict.cause);
  } else if (named->passed()) {
    result.reason = fmt::format("Its named test, {}, passed.", name);
  } else if (!named->detected) {
    result.reason = fmt::format("Its named test, {}, noticed nothing. {}", name, named->cause);
  } else {
    result.fate = Fate::caught;
  }
}

}  // namespace

Mutant read_mutant(const Step& step, const fs::path& patch) {
  Mutant mutant{&step, patch, patch.stem()};
  try {
    const std::string text = '\n' + read_text(patch);
    const std::size_t start =
        std::min({text.find("\ndiff "), text.find("\n--- "), text.size() - 1});
    mutant.diff = text.substr(start + 1);
    const Fields header(text.substr(1, start), patch.filename());
    mutant.mistake = header.required("Mistake");
    mutant.why = header.optional("Why");
    mutant.hunt_hint = header.optional("Hunt-hint");
    mutant.caught_by = header.required("Caught-by");
  } catch (const Error& error) {
    mutant.header_error = error.what();
  }
  return mutant;
}

std::vector<Mutant> mutants_of(const Kit& kit, const Step& step) {
  std::vector<Mutant> mutants;
  for (const fs::path& file : entries_of(kit.mutant_folder(step))) {
    if (lowercase(file.extension()) == ".patch") mutants.push_back(read_mutant(step, file));
  }
  return mutants;
}

fs::path apply(const Builder& builder, const Mutant& mutant) {
  if (!mutant.header_error.empty()) throw PatchRejected{mutant.header_error};
  const Step& step = *mutant.step;
  const fs::path target = fs::path("solutions") / step.id / step.file;
  const TemporaryFolder copy(builder.cache());
  write_atomically(copy.path() / target, read_text(builder.kit().root() / target));
  write_atomically(copy.path() / "change", mutant.diff);
  const Finished patched =
      run({{"patch", "-p1", "--force", "--fuzz=0", "--no-backup-if-mismatch", "--input=change"},
           copy.path()});
  if (patched.status == 127) throw Error("checking mutants needs the `patch` program");
  if (!patched.succeeded() || !contains(patched.output, target.native()) ||
      files_below(copy.path()).size() != 2 || !fs::exists(copy.path() / target)) {
    throw PatchRejected{
        fmt::format("It must be a diff of {} as it is now, and of nothing else.\n{}",
                    target.string(), indent(excerpt(patched.output, 4), 2))};
  }
  return builder.stage(fs::path("mutants") / mutant.name / step.id / step.file,
                       read_bytes(copy.path() / target));
}

std::string words_for(Fate fate) {
  constexpr std::array words{"caught",         "SURVIVED",         "TIMED OUT",
                             "DOES NOT APPLY", "DOES NOT COMPILE", "NOT CHECKED"};
  return words.at(static_cast<std::size_t>(fate));
}

Verdict check_solution(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  return judge(builder, with_solutions(kit, step, "solutions/" + step.id,
                                       kit.solution_folder(step) / step.file));
}

MutantResult check_mutant(const Builder& builder, const Mutant& mutant, const Verdict& solution) {
  MutantResult result{mutant};
  if (!solution.passed()) {
    result.reason = "The unpatched solution does not pass, so a failure would prove nothing.";
    return result;
  }
  try {
    result.file = apply(builder, mutant);
  } catch (const PatchRejected& rejected) {
    result.fate = Fate::does_not_apply;
    result.reason = rejected.reason;
    return result;
  }
  const Step& step = *mutant.step;
  const std::string name = fmt::format("mutants/{}/{}", step.id, mutant.name);
  result.verdict = judge(builder, with_solutions(builder.kit(), step, name, result.file));
  decide_fate(result);
  return result;
}

}  // namespace scopelings
