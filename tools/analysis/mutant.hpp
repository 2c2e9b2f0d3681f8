// A mutant is a patch that puts one real mistake into a step's solution.
#pragma once

#include "judge/trial.hpp"

namespace scopelings {

struct Mutant {
  const Step* step = nullptr;
  fs::path patch{};
  std::string name{};
  std::string mistake{};
  std::string why{};
  std::string caught_by{};
  std::string hunt_hint{};  // Having one makes it a featured mutant.
  std::string diff{};
  std::string header_error{};  // Kept, not thrown, so that one bad patch stops no other.

  bool featured() const { return !hunt_hint.empty(); }
};

Mutant read_mutant(const Step& step, const fs::path& patch);
std::vector<Mutant> mutants_of(const Kit& kit, const Step& step);

// Patches a copy of the solution and returns its path, or throws PatchRejected.
fs::path apply(const Builder& builder, const Mutant& mutant);
struct PatchRejected {
  std::string reason;
};

enum class Fate { caught, survived, timed_out, does_not_apply, does_not_compile, unchecked };
std::string words_for(Fate fate);

struct MutantResult {
  Mutant mutant;
  Fate fate = Fate::unchecked;
  std::string reason{};  // Why it does not count as caught.
  fs::path file{};       // The patched copy.
  Verdict verdict{};

  bool caught() const { return fate == Fate::caught; }
};

struct StepMutants {
  Verdict solution;
  std::vector<MutantResult> results;
};

Verdict check_solution(const Builder& builder, const Step& step);
// The caller has seen the solution pass: `solution` is that verdict.
MutantResult check_mutant(const Builder& builder, const Mutant& mutant, const Verdict& solution);

}  // namespace scopelings
