#include "analysis/hunt.hpp"

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/parallel.hpp"

namespace scopelings {
namespace {

// Each costs a whole time limit, and a verdict must still come soon.
constexpr int most_endless_tests = 2;

class Hunter {
 public:
  Hunter(const Builder& builder, const Step& step, const std::string& tests, std::string name,
         const Quarantine* quarantine)
      : builder_(builder), step_(step), name_(std::move(name)), quarantine_(quarantine) {
    const Kit& kit = builder.kit();
    const std::string shown = kit.shown(kit.exercise_folder(step) / step.test_file());
    // Away from exercises/, where #include "scope.hpp" would find the learner's own header.
    file_ = stage(step.test_file(), fmt::format("#line 1 \"{}\"\n{}", shown, as_text(tests)));
    as_written_ = {stage("as_written", tests), shown, shown};
  }

  // The tests, with `file` as the step's implementation.
  Trial trial(const std::string& variant, const fs::path& file) const {
    const Kit& kit = builder_.kit();
    Trial trial =
        with_solutions(kit, step_, fmt::format("{}/{}/{}", name_, step_.id, variant), file);
    trial.driver = {file_, Prelude::test, trial.parts.back().source.headers, false};
    trial.answer_files = {as_written_};
    trial.quarantine = trial.driver.quarantine = quarantine_;
    for (fs::path& header : trial.driver.headers) {
      if (quarantine_ == nullptr) continue;
      header = stage(fs::path(variant) / header.parent_path().filename() / header.filename(),
                     read_bytes(header));
    }
    return trial;
  }

 private:
  fs::path stage(const fs::path& file, const std::string& content) const {
    const fs::path relative = fs::path(name_) / step_.id / file;
    if (quarantine_ == nullptr) return builder_.stage(relative, content);
    write_atomically(quarantine_->folder / relative, content);
    return quarantine_->folder / relative;
  }

  const Builder& builder_;
  const Step& step_;
  std::string name_;
  const Quarantine* quarantine_;
  fs::path file_;
  AnswerFile as_written_;
};

Strings invalid_tests(const Verdict& validity) {
  Strings names;
  for (const Check& check : validity.checks) {
    if (!check.passed()) names.push_back(check.name);
  }
  return names;
}

// Runs until every test that is left passes, and records the others in `validity` as invalid.
void weed_out(const std::function<Verdict(const Strings&)>& run_without, Verdict& validity) {
  for (int endless = 0; endless <= most_endless_tests;) {
    const Strings invalid = invalid_tests(validity);
    if (!validity.checks.empty() && validity.checks_passed() == 0) return;

    const Verdict verdict = run_without(invalid);
    if (validity.checks.empty() || !verdict.cause.empty()) {
      validity = verdict;
      if (!verdict.cause.empty()) break;
      for (Check& check : validity.checks) check.status = Status::passed;
    }
    validity.status = std::max(validity.status, verdict.status);
    for (const Check& check : verdict.checks) {
      if (!check.ran || check.passed()) continue;
      std::erase_if(validity.checks, [&](const Check& known) { return known.name == check.name; });
      validity.checks.push_back(check);
    }
    if (verdict.passed()) return;
    if (invalid_tests(validity).size() == invalid.size()) break;
    endless += verdict.status == Status::timed_out ? 1 : 0;
  }
  for (Check& check : validity.checks) check.status = std::max(check.status, Status::failed);
}

void decide_catch(const Builder& builder, MutantResult& result) {
  // Tests that compile with two correct answers but not with this one have told them apart, as
  // a static_assert does. That is, if the mutant itself compiles.
  const bool rejected = result.verdict.status == Status::compile_error;
  if (rejected && check_mutant(builder, result.mutant, {.status = Status::passed}).fate ==
                      Fate::does_not_compile) {
    throw Error("{} does not compile", builder.kit().shown(result.mutant.patch));
  }
  const bool noticed = rejected || result.verdict.first_detection() != nullptr;
  result.fate = noticed ? Fate::caught : Fate::survived;
  if (noticed || result.verdict.passed()) return;
  result.reason = "A time-out, a skip or an exit is not a catch. The test must fail by itself.";
}

}  // namespace

std::size_t Hunt::caught() const {
  return std::count_if(mutants.begin(), mutants.end(),
                       [](const MutantResult& result) { return result.caught(); });
}

Hunt hunt_with(const Builder& builder, const Step& step, const std::string& tests,
               const std::string& name, const Quarantine* quarantine) {
  const Kit& kit = builder.kit();
  kit.require_solutions("hunting");
  const Hunter hunter(builder, step, tests, name, quarantine);
  Hunt hunt{&step, !kit.is_starter(step, step.test_file(), tests), {&step, Status::passed}};

  const fs::path solution = kit.solution_folder(step);
  std::vector<Trial> trials{
      hunter.trial("solution", solution / step.file),
      hunter.trial("alternative", builder.stage(fs::path("alternative") / step.id / step.file,
                                                read_text(solution / "alternative" / step.file)))};
  const std::size_t correct = trials.size();
  for (const Mutant& mutant : mutants_of(kit, step)) {
    if (!mutant.featured()) continue;
    try {
      hunt.mutants.push_back({mutant, Fate::survived, "", apply(builder, mutant)});
    } catch (const PatchRejected& rejected) {
      throw Error("{} is broken: {}", kit.shown(mutant.patch), rejected.reason);
    }
    trials.push_back(hunter.trial("mutant_" + mutant.name, hunt.mutants.back().file));
  }
  if (hunt.mutants.empty()) throw Error("step {} has no featured mutant to hunt", step.number);

  // Usually every test is valid, and then this one round on all cores is the whole hunt.
  std::vector<std::optional<Verdict>> first_round(trials.size());
  std::atomic<bool> some_invalid = false;
  in_parallel(trials.size(), [&](std::size_t index) {
    if (some_invalid) return;
    first_round[index] = judge(builder, trials[index]);
    if (index < correct && !first_round[index]->passed()) some_invalid = true;
  });
  const auto run_without = [&](std::size_t index, const Strings& invalid) {
    trials[index].tests_left_out = invalid;
    return invalid.empty() && first_round[index] ? *first_round[index]
                                                 : judge(builder, trials[index]);
  };
  for (std::size_t index = 0; index < correct && hunt.validity.cause.empty(); ++index) {
    weed_out([&](const Strings& invalid) { return run_without(index, invalid); }, hunt.validity);
  }
  if (hunt.validity.checks_passed() == 0) return hunt;

  in_parallel(hunt.mutants.size(), [&](std::size_t index) {
    MutantResult& result = hunt.mutants[index];
    result.verdict = run_without(correct + index, invalid_tests(hunt.validity));
    decide_catch(builder, result);
  });
  return hunt;
}

Hunt hunt(const Builder& builder, const Step& step) {
  const fs::path file = builder.kit().exercise_folder(step) / step.test_file();
  return hunt_with(builder, step, read_if_there(file), "hunts");
}

bool hunt_started(const Kit& kit, const Step& step) {
  const fs::path file = kit.exercise_folder(step) / step.test_file();
  return !kit.is_starter(step, step.test_file(), read_if_there(file));
}

}  // namespace scopelings
