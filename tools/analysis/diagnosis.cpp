#include "analysis/diagnosis.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace scopelings {
namespace {

// Which checks failed, and how. Layout and quoted text are left out, so that any misspelt event is
// the same mistake.
std::string symptoms_of(const Verdict& verdict) {
  std::string symptoms;
  for (const Check& check : verdict.checks) {
    if (check.passed()) continue;
    bool quoted = false;
    for (const char c : check.name + '\n' + check.story + '\n' + check.cause + '\n') {
      quoted = c != '\n' && quoted != (c == '"');
      if (!quoted && c != ' ' && c != '\n') symptoms += c;
    }
  }
  return digest(symptoms);
}

// Found by running the mutant, and kept until the step changes.
std::string symptoms_of(const Builder& builder, const Mutant& mutant, const std::string& version) {
  const fs::path memo = builder.cache() / "symptoms" / mutant.step->id / mutant.name;
  if (const std::string kept = read_if_there(memo); kept.starts_with(version)) {
    return kept.substr(version.size());
  }
  const MutantResult result = check_mutant(builder, mutant, {.status = Status::passed});
  std::string symptoms = result.caught() ? symptoms_of(result.verdict) : "";
  write_atomically(memo, version + symptoms);
  return symptoms;
}

}  // namespace

std::string fingerprint(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  Paths folders{kit.root() / "exercises/given", kit.root() / "tests/support",
                kit.root() / "tools/harness", kit.root() / "tests" / step.id,
                kit.mutant_folder(step)};
  for (const Step* other : kit.all()) {
    if (other == &step || step.builds_on(*other)) folders.push_back(kit.solution_folder(*other));
  }
  folders.push_back(kit.root() / "tools/judge");
  std::string all = builder.toolchain().identity + SCOPELINGS_VERSION +
                    read_if_there(kit.exercise_folder(step) / "step.txt");
  for (const fs::path& folder : folders) {
    for (const fs::path& file : files_below(folder)) all += kit.shown(file) + read_if_there(file);
  }
  return digest(all);
}

bool fail_alike(const Verdict& one, const Verdict& other) {
  return one.status == other.status && one.cause == other.cause &&
         symptoms_of(one) == symptoms_of(other);
}

void prepare_diagnosis(const Builder& builder, const Step& step) {
  const std::string version = fingerprint(builder, step);
  for (const Mutant& mutant : mutants_of(builder.kit(), step))
    symptoms_of(builder, mutant, version);
}

void diagnose(const Builder& builder, Verdict& verdict) {
  if (verdict.first_failure() == nullptr || verdict.blocked_by != nullptr) return;
  std::vector<Mutant> suspects = mutants_of(builder.kit(), *verdict.step);
  std::erase_if(suspects, [&](const Mutant& mutant) {
    return std::none_of(verdict.checks.begin(), verdict.checks.end(), [&](const Check& check) {
      return check.detected && check.is_named(mutant.caught_by);
    });
  });
  if (suspects.empty()) return;

  const std::string version = fingerprint(builder, *verdict.step);
  Strings symptoms(suspects.size());
  in_parallel(suspects.size(), [&](std::size_t index) {
    symptoms[index] = symptoms_of(builder, suspects[index], version);
  });
  const std::string seen = symptoms_of(verdict);
  if (std::count(symptoms.begin(), symptoms.end(), seen) != 1) return;
  const Mutant& match =
      suspects[std::find(symptoms.begin(), symptoms.end(), seen) - symptoms.begin()];
  verdict.looks_like = match.mistake;
  verdict.looks_like_why = match.why;
}

}  // namespace scopelings
