// The judge as ctest calls it: scopelings-judge KIT BUILD_FOLDER JOB [STEP [PATCH]]
#include "analysis/answers.hpp"
#include "base/error.hpp"
#include "commands/entry.hpp"
#include "present/render.hpp"

namespace scopelings {
namespace {

// Each learner's test leaves its result here for the score. ctest clears it before a run.
fs::path result_file(const Builder& builder, const std::string& suite, const Step& step) {
  return builder.cache().parent_path() / "results" / suite / step.id;
}

bool learner_answer(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  const Verdict verdict = check_answer(builder, step);
  fmt::print("{}\n{}", render_heading(kit, step, step.file, {}), render_verdict(kit, verdict, {}));
  write_atomically(result_file(builder, step.track, step),
                   words_for(verdict.status) + '\n' + (verdict.passed() ? verdict.warnings : ""));
  return verdict.passed();
}

bool learner_hunt(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  kit.require_solutions("hunting");
  fmt::print("{}\n", render_heading(kit, step, step.test_file(), {}));
  bool passed = false;
  if (hunt_started(kit, step)) {
    const Hunt result = hunt(builder, step);
    fmt::print("{}", render_hunt(kit, result, {}));
    passed = result.passed();
  } else {
    fmt::print("not started  Add your tests at the TODO in {}.\n", step.test_file());
  }
  write_atomically(result_file(builder, "hunt-" + step.track, step), passed ? "passed" : "failed");
  return passed;
}

void print_score(const Builder& builder, const std::string& track, bool hunting) {
  const Kit& kit = builder.kit();
  const Steps steps = kit.track(track);
  std::size_t ran = 0;
  std::size_t passed = 0;
  const Step* next = nullptr;
  for (const Step* step : steps) {
    const std::string result =
        read_if_there(result_file(builder, hunting ? "hunt-" + track : track, *step));
    if (result.empty()) continue;
    ++ran;
    if (!result.starts_with("passed")) {
      if (next == nullptr) next = step;
      continue;
    }
    ++passed;
    // ctest shows nothing of a test that passes, so its warnings would go unseen.
    if (contains(result, "warning")) fmt::print("{}\n", result.substr(result.find('\n')));
  }
  if (ran == 0) return;
  fmt::print("\n{} score: {} of {}{}\n", hunting ? "Hunt" : "Your " + track, passed, steps.size(),
             ran < steps.size() ? fmt::format(" ({} not run)", steps.size() - ran) : "");
  if (next == nullptr) return;
  fmt::print("Next, edit {}\n",
             kit.shown(kit.exercise_folder(*next) / (hunting ? next->test_file() : next->file)));
}

bool expect(bool holds, const char* claim, const std::string& evidence) {
  fmt::print("{}: {}\n{}", holds ? "ok" : "WRONG", claim, holds ? "" : evidence);
  return holds;
}

bool solution_passes(const Builder& builder, const Step& step) {
  const Verdict verdict = check_solution(builder, step);
  return expect(verdict.passed(), "the solution passes",
                render_verdict(builder.kit(), verdict, {}));
}

bool step_is_complete(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  const auto try_file = [&](const std::string& name, const fs::path& folder) {
    return judge(builder, with_solutions(kit, step, name + '/' + step.id, folder / step.file));
  };
  const Verdict starter = try_file("starters", kit.starter_folder(step));
  const Verdict alternative = try_file("alternatives", kit.solution_folder(step) / "alternative");
  bool all = expect(starter.status == Status::failed || starter.status == Status::crashed,
                    "the starter compiles and fails", render_verdict(kit, starter, {}));
  all &= expect(alternative.passed(), "the second correct answer passes",
                render_verdict(kit, alternative, {}));
  all &= expect(step.hints.size() == 3, "there are three hints", "");
  return expect(fs::exists(kit.page(step)), "the step has a page", kit.page(step)) && all;
}

bool hunt_is_fair(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  const auto try_tests = [&](const char* name, const fs::path& folder) {
    return hunt_with(builder, step, read_text(folder / step.test_file()), name);
  };
  const Hunt model = try_tests("model_hunts", kit.solution_folder(step));
  const Hunt starter = try_tests("starter_hunts", kit.starter_folder(step));
  const bool all = expect(model.passed(), "the model tests catch every featured mutant",
                          render_hunt(kit, model, {}));
  return expect(starter.validity.passed() && !starter.passed(),
                "the starter test is valid, and not enough", render_hunt(kit, starter, {})) &&
         all;
}

bool mutant_is_caught(const Builder& builder, const Step& step, const fs::path& patch) {
  const MutantResult result =
      check_mutant(builder, read_mutant(step, patch), check_solution(builder, step));
  fmt::print("{}", render_mutant(result, {}));
  return result.caught();
}

// For tests of exercises/given/: on the solutions up to `step`, under both sanitizers.
bool given_tests_pass(const Builder& builder, Step step, const fs::path& tests) {
  const Kit& kit = builder.kit();
  const Step& real = kit.step(step.id);
  Trial trial = with_solutions(kit, real, "given/" + tests.stem().string(),
                               kit.solution_folder(real) / real.file);
  step.threaded = true;
  trial.step = &step;
  trial.driver.file = tests;
  trial.limits.cpu_seconds = 120;  // One of them starts and stops 500 servers.
  const Verdict verdict = judge(builder, trial);
  return expect(verdict.passed(), "the tests pass", render_verdict(kit, verdict, {}));
}

bool do_job(const Builder& builder, const Strings& words) {
  const std::string& job = words.at(0);
  if (job == "score") {
    builder.tell_editors();
    for (const std::string& track : builder.kit().tracks()) {
      print_score(builder, track, false);
      print_score(builder, track, true);
    }
    return true;
  }
  const Step& step = builder.kit().step(words.at(1));
  if (job == "answer") return learner_answer(builder, step);
  if (job == "hunt") return learner_hunt(builder, step);
  if (job == "solution") return solution_passes(builder, step);
  if (job == "complete") return step_is_complete(builder, step);
  if (job == "fair-hunt") return hunt_is_fair(builder, step);
  if (job == "mutant") return mutant_is_caught(builder, step, words.at(2));
  if (job == "given") return given_tests_pass(builder, step, fs::canonical(words.at(2)));
  throw Error("there is no job \"{}\"", job);
}

}  // namespace
}  // namespace scopelings

int main(int argc, char** argv) {
  using namespace scopelings;
  return run_main([&] {
    if (argc < 4) throw Error("usage: scopelings-judge KIT BUILD_FOLDER JOB [STEP [FILE]]");
    const Kit kit(argv[1]);
    const Builder builder(kit, Toolchain::load(), fs::canonical(argv[2]) / "cache");
    return exit_status(do_job(builder, {argv + 3, argv + argc}));
  });
}
