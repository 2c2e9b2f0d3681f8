// The judge as ctest calls it: scopelings-judge KIT BUILD_FOLDER JOB [STEP [FILE]]
#include "base/error.hpp"
#include "commands/ctest_list.hpp"
#include "commands/entry.hpp"
#include "judge/judge.hpp"
#include "present/render.hpp"
#include "present/render_mutants.hpp"
#include "present/trace_text.hpp"

namespace scopelings {
namespace {

// Each learner's test leaves its result here for the score. ctest clears it before a run.
fs::path result_file(const Builder& builder, const Step& step, bool hunting) {
  return builder.cache().parent_path() / "results" / (hunting ? "hunts" : "answers") / step.id;
}

int learner_answer(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  const Review review = review_answers(builder, {&step}, [] {}).front();
  const Verdict& verdict = review.verdict;
  fmt::print("{}\n{}", render_heading(kit, step, step.file, {}), render_review(kit, review, {}));
  write_atomically(result_file(builder, step, false),
                   name_of(verdict.status) + '\n' + (verdict.passed() ? verdict.warnings : ""));
  return exit_status(verdict.status);
}

int learner_hunt(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  kit.require_solutions("hunting");
  fmt::print("{}\n", render_heading(kit, step, step.test_file(), {}));
  Status status = Status::not_started;
  if (hunt_started(kit, step)) {
    const Hunt result = hunt(builder, step);
    fmt::print("{}", render_hunt(kit, result, {}));
    status = result.status();
  } else {
    fmt::print("not started  Add your tests at the TODO in {}.\n", step.test_file());
  }
  write_atomically(result_file(builder, step, true), name_of(status) + '\n');
  return exit_status(status);
}

void print_score(const Builder& builder, const std::string& track, bool hunting) {
  const Steps steps = builder.kit().track(track);
  Score score{track, hunting, steps.size()};
  for (const Step* step : steps) {
    const std::string result = read_if_there(result_file(builder, *step, hunting));
    const std::size_t end = result.find('\n');
    if (end == std::string::npos) continue;
    score.count(*step, result.substr(0, end) == name_of(Status::passed));
    // ctest shows nothing of a test that passes, so its warnings would go unseen.
    if (end + 1 < result.size()) fmt::print("{}\n", result.substr(end));
  }
  if (score.ran > 0) fmt::print("{}", render_score(builder.kit(), score));
}

bool expect(bool holds, const char* claim, const std::string& evidence) {
  fmt::print("{}: {}\n{}", holds ? "ok" : "WRONG", claim, holds ? "" : evidence);
  return holds;
}

bool expect_pass(const Kit& kit, const Verdict& verdict, const char* claim) {
  return expect(verdict.passed(), claim, render_review(kit, {verdict}, {}));
}

bool step_is_complete(const Builder& builder, const Step& step) {
  const Kit& kit = builder.kit();
  const auto try_file = [&](const std::string& name, const fs::path& file) {
    return judge(builder, {step, name + '/' + step.id, solutions_with(kit, step, file)});
  };
  const Verdict starter = try_file("starters", kit.starter_folder(step) / step.file);
  bool all = expect(starter.status == Status::failed || starter.status == Status::crashed,
                    "the starter compiles and fails", render_review(kit, {starter}, {}));
  all &= expect_pass(kit, try_file("alternatives", kit.alternative(step)),
                     "the second correct answer passes");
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
  const Mutant mutant = read_mutant(step, patch);
  const MutantResult result =
      check_mutants(builder, {&step}, {mutant}, [] {}).front().results.front();
  fmt::print("{}", render_mutant(builder.kit(), result, {}));
  if (result.caught() && !mutant.symptom.empty() && mutant.symptom != symptom_of(result.verdict)) {
    fmt::print("Its Symptom: is out of date. Run ./scopelings mutants {} --record\n", step.label());
  }
  return result.caught();
}

// For tests of the given code and the helpers: on the solutions up to `step`, under both
// sanitizers.
bool given_tests_pass(const Builder& builder, const Step& step, const fs::path& tests) {
  const Kit& kit = builder.kit();
  const Trial trial{.step = step,
                    .name = "given/" + tests.stem().string(),
                    .locate = solutions_with(kit, step, kit.solution(step)),
                    .driver = {Driver::kit_tests, tests},
                    .threaded = true,
                    .cpu_seconds = 120};  // One of them starts and stops 500 servers.
  return expect_pass(kit, judge(builder, trial), "the tests pass");
}

// A page's picture is a trace of the file in docs/examples/STEP/, which is not the step's answer.
bool picture_is_current(const Builder& builder, const Step& step, const fs::path& example) {
  const Kit& kit = builder.kit();
  const Trial trial{step,
                    "pictures/" + step.id,
                    solutions_with(kit, step, kit.solution(step)),
                    {Driver::kit_tests, example}};
  const Verdict verdict = judge(builder, trial);
  if (!expect_pass(kit, verdict, "the example runs")) return false;
  const std::string picture =
      render_trace(trace_check(builder, trial, verdict.checks.front(), example), step, {});
  bool all = true;
  for (const fs::path& page : {kit.page(step), kit.root() / "README.md"}) {
    const std::string text = read_text(page);
    if (page != kit.page(step) && !contains(text, kit.shown(example))) continue;
    all &= expect(contains(text, "```text\n" + picture + "```"),
                  (kit.shown(page) + " has this picture").c_str(), picture);
  }
  return all;
}

int do_job(const Builder& builder, const Strings& words) {
  const Kit& kit = builder.kit();
  const std::string& job = words.at(0);
  if (job == "list") {
    fmt::print("{}", list_for_ctest(builder, words.at(1)));
    return all_passed;
  }
  if (job == "score") {
    builder.tell_editors();
    for (const std::string& track : kit.tracks()) {
      for (const bool hunting : {false, true}) print_score(builder, track, hunting);
    }
    return all_passed;
  }
  const Step& step = kit.step(words.at(1));
  if (job == "answer") return learner_answer(builder, step);
  if (job == "hunt") return learner_hunt(builder, step);
  if (job == "solution")
    return exit_status(expect_pass(kit, check_solution(builder, step), "the solution passes"));
  if (job == "complete") return exit_status(step_is_complete(builder, step));
  if (job == "fair-hunt") return exit_status(hunt_is_fair(builder, step));
  if (job == "mutant") return exit_status(mutant_is_caught(builder, step, words.at(2)));
  if (job == "picture") return exit_status(picture_is_current(builder, step, words.at(2)));
  if (job == "given") return exit_status(given_tests_pass(builder, step, words.at(2)));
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
    return do_job(builder, {argv + 3, argv + argc});
  });
}
