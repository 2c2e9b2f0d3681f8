#include "judge/trial.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "harness/report.hpp"
#include "judge/classify.hpp"

namespace scopelings {
namespace {

bool is_kit_file(const Kit& kit, const fs::path& file) {
  return is_inside(file, kit.root() / "solutions") || is_inside(file, kit.root() / "tests");
}

// `file`, with the headers of `step` and of the steps that it uses.
Source source_for(const Kit& kit, const Step& step, const fs::path& file, Prelude prelude,
                  const Locate& locate) {
  Source source{file, prelude, {}, is_kit_file(kit, file)};
  for (const Step* other : kit.all()) {
    if (!other->is_header() || (other != &step && !step.builds_on(*other))) continue;
    source.headers.push_back(locate(*other));
    source.is_kit &= is_kit_file(kit, source.headers.back());
  }
  return source;
}

// Everything to compile. The driver comes first and the given code next, as they take longest.
std::vector<Part> units_of(const Kit& kit, const Trial& trial, const std::vector<Part>& parts) {
  Strings support;
  for (const Part& part : parts) {
    for (const std::string& name : part.step->given) {
      if (!contains(support, "exercises/given/" + name))
        support.push_back("exercises/given/" + name);
    }
  }
  support.emplace_back("tools/harness/instances.cpp");

  std::vector<Part> units{{trial.step, trial.driver}};
  for (const std::string& file : support) units.push_back({nullptr, {kit.root() / file}});
  for (const Part& part : parts) {
    if (part.source.file.extension() == ".cpp") units.push_back(part);
  }
  if (trial.driver.prelude != Prelude::test) return units;
  units.push_back({nullptr, {kit.root() / "tools/harness/test_main.cpp", Prelude::test}});
  units.push_back({nullptr, {kit.root() / "tools/harness/hooks.cpp", Prelude::answer}});
  // Only the helpers that the tests include, so that a first verdict does not wait for them all.
  const std::string tests = read_if_there(trial.driver.file);
  for (const fs::path& file : entries_of(kit.root() / "tests/support")) {
    if (file.extension() == ".cpp" && contains(tests, "support/" + file.stem().string() + ".hpp")) {
      units.push_back({nullptr, {file, Prelude::test}});
    }
  }
  return units;
}

// With the files of `step` first.
AnswerFiles files_for(const Trial& trial, const Step& step) {
  AnswerFiles files = trial.answer_files;
  std::stable_partition(files.begin(), files.end(),
                        [&](const AnswerFile& file) { return contains(file.shown, step.id); });
  return files;
}

Verdict not_built(const Trial& trial, const Explanation& explanation, const fs::path& log) {
  return {.step = trial.step,
          .status = Status::compile_error,
          .cause = explanation.sentence,
          .quote = explanation.quote,
          .log = log};
}

Verdict build_from(const Builder& builder, const Trial& trial, const std::vector<Part>& parts,
                   Sanitizer sanitizer) {
  const std::vector<Part> units = units_of(builder.kit(), trial, parts);
  std::vector<Product> products(units.size());
  in_parallel(units.size(), [&](std::size_t index) {
    products[index] = builder.compile(units[index].source, sanitizer);
  });

  Paths objects;
  std::string messages;
  for (std::size_t index = 0; index < units.size(); ++index) {
    const Product& product = products[index];
    const Part& unit = units[index];
    objects.push_back(product.file);
    messages += product.finished.output;
    if (product.made()) continue;
    if (unit.step == nullptr) {
      throw Error("the kit's own {} does not compile:\n{}", builder.kit().shown(unit.source.file),
                  excerpt(product.finished.output, 20));
    }
    return not_built(trial, explain_compile_error(product.finished, files_for(trial, *unit.step)),
                     product.log);
  }

  const Product binary = builder.link(trial.name, objects, trial.driver.prelude == Prelude::test,
                                      sanitizer, trial.quarantine);
  if (!binary.made())
    return not_built(trial, explain_link_error(binary.finished.output), binary.log);
  return {.step = trial.step,
          .status = Status::passed,
          .warnings = warnings_in(messages, trial.answer_files.front()),
          .binary = binary.file};
}

Verdict judge_under(const Builder& builder, const Trial& trial, Sanitizer sanitizer) {
  Verdict verdict = build(builder, trial, sanitizer);
  if (!verdict.passed()) return verdict;

  // Whatever the answer writes lands here, and not among the learner's files.
  const TemporaryFolder scratch(verdict.binary.parent_path());
  Command command{
      {verdict.binary}, scratch.path(), builder.toolchain().run_environment, trial.limits};
  command.words.insert(command.words.end(), trial.tests_left_out.begin(),
                       trial.tests_left_out.end());
  command.environment.push_back(std::string(harness::judged_variable) + "=1");
  const Finished finished = trial.quarantine != nullptr
                                ? trial.quarantine->confinement->run(command, {verdict.binary}, {})
                                : run(command);
  classify(finished, trial.answer_files, verdict);
  if (verdict.status == Status::crashed) {
    verdict.log = verdict.binary.parent_path() / "output";
    write_atomically(verdict.log, replace_all(finished.output, harness::output_separator, ""));
  }
  return verdict;
}

}  // namespace

Trial assemble(const Kit& kit, const Step& step, const std::string& name, const Locate& locate) {
  Trial trial{&step, name, {kit.contract_tests(step), Prelude::test}};
  if (step.is_header())
    trial.driver = source_for(kit, step, trial.driver.file, Prelude::test, locate);
  for (const Step* other : kit.all()) {
    const bool is_needed = other == &step || step.builds_on(*other);
    // A later step may not be compiled with a stranger's header, so a header has no spares.
    const bool is_spare = other->builds_on(step) && !step.is_header();
    if (!is_needed && !is_spare) continue;
    const fs::path file = locate(*other);
    const Part part{other, source_for(kit, *other, file, Prelude::answer, locate)};
    (is_needed ? trial.parts : trial.spares).push_back(part);
    if (other != &step && (!is_needed || is_kit_file(kit, file))) continue;
    const fs::path known_as =
        is_kit_file(kit, file) ? file : kit.exercise_folder(*other) / other->file;
    trial.answer_files.insert(trial.answer_files.begin(),
                              {file, kit.shown(file), kit.shown(known_as)});
  }
  return trial;
}

Trial with_solutions(const Kit& kit, const Step& step, const std::string& name,
                     const fs::path& file) {
  return assemble(kit, step, name, [&](const Step& other) {
    return &other == &step ? file : kit.solution_folder(other) / other.file;
  });
}

Verdict build(const Builder& builder, const Trial& trial, Sanitizer sanitizer) {
  Verdict verdict = build_from(builder, trial, trial.parts, sanitizer);
  if (verdict.passed()) return verdict;

  // A step's file is named after its function, which the linker names if something calls it.
  const std::string log = read_if_there(verdict.log);
  const auto last_called =
      std::find_if(trial.spares.rbegin(), trial.spares.rend(), [&](const Part& spare) {
        return contains(log, "lifespan::" + fs::path(spare.step->file).stem().string());
      });
  if (last_called == trial.spares.rend()) return verdict;
  std::vector<Part> parts = trial.parts;
  parts.insert(parts.end(), trial.spares.begin(), last_called.base());
  Trial widened = trial;
  widened.name += "/with_later_steps";
  const Verdict retried = build_from(builder, widened, parts, sanitizer);
  return retried.passed() ? retried : verdict;
}

Verdict judge(const Builder& builder, const Trial& trial) {
  Verdict verdict = judge_under(builder, trial, Sanitizer::address);
  if (verdict.passed() && trial.step->threaded && !builder.toolchain().thread_flags.empty()) {
    return judge_under(builder, trial, Sanitizer::thread);
  }
  return verdict;
}

}  // namespace scopelings
