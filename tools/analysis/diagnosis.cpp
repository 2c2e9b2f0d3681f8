#include "analysis/diagnosis.hpp"

#include "analysis/mutants.hpp"
#include "base/parallel.hpp"

namespace scopelings {
namespace {

// Layout and quoted text are left out, so that any misspelt event is the same mistake.
std::string outline_of(const Check& check) {
  std::string outline = std::to_string(static_cast<int>(check.reason.cause));
  bool quoted = false;
  for (const char c : check.name + '\n' + check.story + '\n' + check.reason.subject) {
    quoted = c != '\n' && quoted != (c == '"');
    if (!quoted && c != ' ' && c != '\n') outline += c;
  }
  return outline;
}

std::string all_symptoms_of(const Verdict& verdict) {
  std::string symptoms;
  for (const Check& check : verdict.checks) {
    if (!check.passed()) symptoms += outline_of(check);
  }
  return digest(symptoms);
}

// Found by running the mutant, and kept until the step changes.
std::string all_symptoms_of(const Builder& builder, const Mutant& mutant,
                            const std::string& version) {
  const fs::path memo = builder.cache() / "symptoms" / mutant.step->id / mutant.name;
  if (const std::string kept = read_sealed(memo); kept.starts_with(version)) {
    return kept.substr(version.size());
  }
  const MutantResult result = try_mutant(builder, mutant);
  std::string symptoms = result.caught() ? all_symptoms_of(result.verdict) : "";
  if (result.fate != Fate::unchecked) write_sealed(memo, version + symptoms);
  return symptoms;
}

}  // namespace

std::string symptom_of(const Verdict& verdict) {
  const Check* const failure = verdict.first_failure();
  return failure != nullptr ? digest(outline_of(*failure)) : "";
}

bool fail_alike(const Verdict& one, const Verdict& other) {
  return one.status == other.status && one.reason.cause == other.reason.cause &&
         one.reason.subject == other.reason.subject &&
         one.reason.place.file == other.reason.place.file &&
         all_symptoms_of(one) == all_symptoms_of(other);
}

std::string fingerprint(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  Paths folders{kit.given_folder(), kit.root() / "tests/support", kit.root() / "tools",
                kit.test_folder(step), kit.mutant_folder(step)};
  for (const Step* other : kit.all()) {
    if (other == &step || step.builds_on(*other)) folders.push_back(kit.solution_folder(*other));
  }
  std::string all = builder.toolchain().identity + SCOPELINGS_VERSION +
                    read_if_there(kit.exercise_folder(step) / "step.txt");
  for (const fs::path& folder : folders) {
    for (const fs::path& file : files_below(folder)) all += kit.shown(file) + read_if_there(file);
  }
  return digest(all);
}

void prepare_diagnosis(const Builder& builder, const Step& step) {
  const std::string version = fingerprint(builder, step);
  for (const Mutant& mutant : mutants_of(builder.kit(), step)) {
    if (mutant.symptom.empty()) all_symptoms_of(builder, mutant, version);
  }
}

Diagnosis diagnose(const Builder& builder, const Verdict& verdict) {
  Diagnosis diagnosis;
  const std::string symptom = symptom_of(verdict);
  if (symptom.empty()) return diagnosis;
  std::vector<Mutant> unrecorded;
  for (const Mutant& mutant : mutants_of(builder.kit(), *verdict.step)) {
    const Check* const named = verdict.check_named(mutant.caught_by);
    if (named == nullptr || !named->detected) continue;
    if (mutant.symptom == symptom) diagnosis.suspects.push_back(mutant);
    if (mutant.symptom.empty()) unrecorded.push_back(mutant);
  }
  if (unrecorded.empty()) return diagnosis;

  const std::string version = fingerprint(builder, *verdict.step);
  Strings symptoms(unrecorded.size());
  in_parallel(unrecorded.size(), [&](std::size_t index) {
    symptoms[index] = all_symptoms_of(builder, unrecorded[index], version);
  });
  std::vector<Mutant> twins;
  for (std::size_t index = 0; index < unrecorded.size(); ++index) {
    if (symptoms[index] == all_symptoms_of(verdict)) twins.push_back(unrecorded[index]);
  }
  return twins.size() == 1 ? Diagnosis{nullptr, twins, true} : diagnosis;
}

}  // namespace scopelings
