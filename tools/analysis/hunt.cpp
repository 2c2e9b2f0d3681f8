#include "analysis/hunt.hpp"

#include <algorithm>
#include <optional>

#include "analysis/answers.hpp"
#include "analysis/passes.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "judge/assembly.hpp"
#include "judge/judge.hpp"

namespace scopelings {
namespace {

// Each costs a whole time limit, and a verdict must still come soon.
constexpr int most_endless_tests = 2;

// To be compiled away from exercises/, where #include "scope.hpp" would always find the learner's
// own header. Messages still name the learner's file.
std::string as_moved(const Kit& kit, const Step& step, const std::string& tests) {
  return fmt::format("#line 1 \"{}\"\n{}", kit.shown(kit.own_tests(step)), as_text(tests));
}

class Hunter {
 public:
  Hunter(const Builder& builder, const Step& step, const std::string& tests, std::string name,
         const Quarantine* quarantine)
      : builder_(builder), step_(step), name_(std::move(name)), quarantine_(quarantine) {
    driver_ = {Driver::learner_tests, stage(step.test_file(), as_moved(builder.kit(), step, tests)),
               stage("as_written", tests)};
  }

  // The tests, with `file` as the step's implementation.
  Trial trial(const std::string& variant, const fs::path& file, const Strings& left_out) const {
    const Locate locate = solutions_with(builder_.kit(), step_, file);
    const auto copy_in_quarantine = [this, variant, locate](const Step& other) {
      return stage(fs::path(variant) / other.id / other.file, read_bytes(locate(other)));
    };
    return {.step = step_,
            .name = fmt::format("{}/{}/{}", name_, step_.id, variant),
            .locate = locate,
            .driver = driver_,
            .quarantine = quarantine_,
            .locate_for_stranger = copy_in_quarantine,
            .tests_left_out = left_out};
  }

  Verdict run(const std::string& variant, const fs::path& file, const Strings& left_out) const {
    return judge(builder_, trial(variant, file, left_out));
  }

 private:
  fs::path stage(const fs::path& file, const std::string& content) const {
    const fs::path relative = fs::path(name_) / step_.id / file;
    if (quarantine_ == nullptr) return builder_.stage(relative, content);
    write_if_changed(quarantine_->folder / relative, content);
    return quarantine_->folder / relative;
  }

  const Builder& builder_;
  const Step& step_;
  std::string name_;
  const Quarantine* quarantine_;
  Driver driver_;
};

// Runs until every test that is left passes, and records the others in `validity` as invalid.
void weed_out(const std::function<Verdict(const Strings&)>& run_without, Verdict& validity) {
  for (int endless = 0; endless <= most_endless_tests;) {
    const Strings invalid = validity.failed_checks();
    if (!validity.checks.empty() && validity.checks_passed() == 0) return;

    const Verdict verdict = run_without(invalid);
    if (validity.checks.empty() || verdict.reason) {
      validity = verdict;
      if (verdict.reason) break;
      for (Check& check : validity.checks) check.status = Status::passed;
    }
    validity.status = std::max(validity.status, verdict.status);
    for (const Check& check : verdict.checks) {
      if (!check.ran || check.passed()) continue;
      std::erase_if(validity.checks, [&](const Check& known) { return known.name == check.name; });
      validity.checks.push_back(check);
    }
    if (verdict.passed()) return;
    if (validity.failed_checks().size() == invalid.size()) break;
    endless += verdict.status == Status::timed_out ? 1 : 0;
  }
  for (Check& check : validity.checks) check.status = std::max(check.status, Status::failed);
}

// Tests that compile with two correct answers but not with this one have told them apart, as a
// static_assert does. That is, if the mutant itself compiles.
Fate fate_in_hunt(const Builder& builder, const MutantResult& result) {
  const Fate fate = fate_of(result.verdict);
  if (fate != Fate::does_not_compile) return fate;
  if (try_mutant(builder, result.mutant).fate != Fate::does_not_compile) return Fate::caught;
  throw Error("{} does not compile", builder.kit().shown(result.mutant.patch));
}

}  // namespace

std::size_t Hunt::caught() const {
  return std::count_if(mutants.begin(), mutants.end(),
                       [](const MutantResult& result) { return result.caught(); });
}

Hunt hunt_with(const Builder& builder, const Step& step, const std::string& tests,
               const std::string& name, const Quarantine* quarantine,
               const std::vector<Mutant>& more) {
  const Kit& kit = builder.kit();
  kit.require_solutions("hunting");
  const Hunter hunter(builder, step, tests, name, quarantine);
  Hunt hunt{&step, !kit.is_starter(step, step.test_file(), tests), {&step, Status::passed}};

  Strings variants{"solution", "alternative"};
  Paths files{kit.solution(step), builder.stage(fs::path("alternative") / step.id / step.file,
                                                read_text(kit.alternative(step)))};
  const std::size_t correct = files.size();
  std::vector<Mutant> quarry = mutants_of(kit, step);
  std::erase_if(quarry, [](const Mutant& mutant) { return !mutant.featured(); });
  quarry.insert(quarry.end(), more.begin(), more.end());
  for (const Mutant& mutant : quarry) {
    try {
      hunt.mutants.push_back({mutant, Fate::survived, "", code_of(kit, mutant, builder.cache())});
    } catch (const PatchRejected& rejected) {
      throw Error("{} is broken: {}", kit.shown(mutant.patch), rejected.reason);
    }
    variants.push_back("mutant_" + mutant.name);
    files.push_back(stage_mutant(builder, mutant, hunt.mutants.back().code));
  }
  if (hunt.mutants.empty()) throw Error("step {} has no featured mutant to hunt", step.label());

  // Usually every test is valid, and then this one round on all cores is the whole hunt.
  std::vector<std::optional<Verdict>> first_round(files.size());
  std::atomic<bool> some_invalid = false;
  if (step.threaded) {
    // Or each core would wait for one compilation of the tests, and then for the other.
    in_parallel(2, [&](std::size_t index) {
      build_quietly(builder, hunter.trial(variants[0], files[0], {}),
                    index == 0 ? Sanitizer::address : Sanitizer::thread);
    });
  }
  in_parallel(files.size(), [&](std::size_t index) {
    if (some_invalid) return;
    first_round[index] = hunter.run(variants[index], files[index], {});
    if (index < correct && !first_round[index]->passed()) some_invalid = true;
  });
  const auto run_without = [&](std::size_t index, const Strings& invalid) {
    return invalid.empty() && first_round[index]
               ? *first_round[index]
               : hunter.run(variants[index], files[index], invalid);
  };
  for (std::size_t index = 0; index < correct && !hunt.validity.reason; ++index) {
    weed_out([&](const Strings& invalid) { return run_without(index, invalid); }, hunt.validity);
  }
  if (hunt.validity.checks_passed() == 0) return hunt;

  in_parallel(hunt.mutants.size(), [&](std::size_t index) {
    MutantResult& result = hunt.mutants[index];
    result.verdict = run_without(correct + index, hunt.validity.failed_checks());
    result.fate = fate_in_hunt(builder, result);
  });
  for (const MutantResult& result : hunt.mutants) {
    if (result.verdict.status == Status::unverified) hunt.validity = result.verdict;
  }
  return hunt;
}

Hunt hunt(const Builder& builder, const Step& step) {
  const PassRecord record(builder, step, PassRecord::hunt);
  Hunt result = hunt_with(builder, step, read_if_there(builder.kit().own_tests(step)), "hunts");
  record.note(result.passed());
  return result;
}

std::optional<Hunt> recalled_hunt(const Builder& builder, const Step& step) {
  if (!PassRecord(builder, step, PassRecord::hunt).has_passed()) return std::nullopt;
  Hunt hunt{&step, true, {.step = &step, .status = Status::passed, .is_recalled = true}};
  for (const Mutant& mutant : mutants_of(builder.kit(), step)) {
    if (mutant.featured()) hunt.mutants.push_back({mutant, Fate::caught});
  }
  return hunt;
}

bool hunt_started(const Kit& kit, const Step& step) {
  const fs::path file = kit.own_tests(step);
  return !kit.is_starter(step, step.test_file(), read_if_there(file));
}

void require_test_file(const Kit& kit, const Step& step) {
  if (!fs::exists(kit.starter_folder(step) / step.test_file()))
    throw Error("this workspace was made with --no-solutions, and sets no tests for step {}",
                step.label());
}

Verdict try_own_tests(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  require_test_file(kit, step);
  const std::string tests = read_if_there(kit.own_tests(step));
  const fs::path folder = fs::path("own_tests") / step.id;
  const Trial answer = learner_trial(builder, step);
  return judge(builder,
               {.step = step,
                .name = folder,
                .locate = answer.locate,
                .driver = {Driver::learner_tests,
                           builder.stage(folder / step.test_file(), as_moved(kit, step, tests)),
                           builder.stage(folder / "as_written", tests)},
                .exercises = answer.exercises});
}

}  // namespace scopelings
