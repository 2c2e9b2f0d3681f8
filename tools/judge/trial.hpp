// A trial says what to put together and how to run it. Self-grading, mutant checks, hunting and
// class grading differ only in their trials.
#pragma once

#include <functional>

#include "build/recipe.hpp"

namespace scopelings {

// Says which version of a step's file to use.
using Locate = std::function<fs::path(const Step&)>;

// What calls the steps' code.
struct Driver {
  // The loose ones are any file of the user's, which belongs to no step.
  enum Kind { contract_tests, kit_tests, learner_tests, program, loose_tests, loose_program };

  Kind kind = contract_tests;
  fs::path file{};        // The contract tests need none.
  fs::path as_written{};  // The learner's tests, before they were prepared for the compiler.

  bool is_loose() const { return kind == loose_tests || kind == loose_program; }
};

// Run one test alone, and record what happens.
struct Tracing {
  std::string file;  // Whose lines are wanted, as the compiler names it.
  std::string test;
  int first_run;           // Of a sweep.
  bool follows_functions;  // That takes a compilation of its own.
};

struct Trial {
  const Step& step;
  const std::string name;  // Where its binary goes, such as yours/03_idempotent_stop.
  const Locate locate;
  const Driver driver{};
  const std::string shown_as{};  // The step's file in messages, if not by its place in exercises/.
  const fs::path exercises{};    // The folder whose given/ is used, if not the kit's.
  // Whatever lies in its folder, or includes something that does, is built and run confined.
  const Quarantine* const quarantine = nullptr;
  const Locate locate_for_stranger{};  // The headers that such code sees, if they are others.
  const Strings tests_left_out{};
  const bool stop_at_first_failure = false;
  const bool threaded = step.threaded;
  const int time_factor = 1;  // For a run that needs more CPU time than a step's checks have.
  const Tracing* const tracing = nullptr;
};

// The solutions, but with `file` as the step's own.
Locate solutions_with(const Kit& kit, const Step& step, const fs::path& file);

}  // namespace scopelings
