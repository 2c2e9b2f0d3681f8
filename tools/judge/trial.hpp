// The one operation: put a step's sources together, link them to some tests, run them, and get a
// verdict. Self-grading, mutant checks, hunting and class grading differ only in the sources.
#pragma once

#include <functional>

#include "build/builder.hpp"
#include "judge/explain.hpp"
#include "judge/verdict.hpp"

namespace scopelings {

// One step's share of a trial.
struct Part {
  const Step* step;
  Source source;  // A header is compiled only through the files that include it.
};

struct Trial {
  const Step* step;
  std::string name;            // Where its binary goes, such as yours/03_idempotent_stop.
  Source driver;               // The tests; or, with Prelude::none, a main().
  std::vector<Part> parts{};   // The step's own is the last.
  std::vector<Part> spares{};  // Later steps, linked only if something calls them.
  AnswerFiles answer_files{};
  Strings tests_left_out{};
  const Quarantine* quarantine = nullptr;
  Limits limits{.cpu_seconds = 5, .idle_seconds = 6, .memory_mb = 512, .file_mb = 16};
};

// Says which version of a step's file to use.
using Locate = std::function<fs::path(const Step&)>;

// The step and those that it uses, with its contract tests.
Trial assemble(const Kit& kit, const Step& step, const std::string& name, const Locate& locate);
// The solutions, but with `file` as the step's own.
Trial with_solutions(const Kit& kit, const Step& step, const std::string& name,
                     const fs::path& file);

// Sets the verdict's binary, or makes it a compile error.
Verdict build(const Builder& builder, const Trial& trial, Sanitizer sanitizer);
// Builds and runs; a threaded step under both sanitizers, until one of them objects.
Verdict judge(const Builder& builder, const Trial& trial);

}  // namespace scopelings
