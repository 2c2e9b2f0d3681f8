// A mutant is a step's solution with one mistake put in. A written one is a patch.
#pragma once

#include "kit/catalogue.hpp"

namespace scopelings {

struct Mutant {
  const Step* step = nullptr;
  fs::path patch{};  // Empty for a generated one.
  std::string name{};
  std::string mistake{};
  std::string why{};
  std::string caught_by{};
  std::string hunt_hint{};  // Having one makes it a featured mutant.
  std::string symptom{};    // How it fails, if the patch records it.
  std::string diff{};
  std::string header_error{};  // Kept, not thrown, so that one bad patch stops no other.
  // For a generated one:
  std::string rule{};
  std::string code{};
  std::string excuse{};  // Why it keeps the contract, if the step says that it does.

  bool featured() const { return !hunt_hint.empty(); }
  bool generated() const { return patch.empty(); }
};

Mutant read_mutant(const Step& step, const fs::path& patch);
std::vector<Mutant> mutants_of(const Kit& kit, const Step& step);

// The solution, patched in a copy below `scratch`. Throws PatchRejected.
std::string code_of(const Kit& kit, const Mutant& mutant, const fs::path& scratch);
struct PatchRejected {
  std::string reason;
};

void record_symptom(const Mutant& mutant, const std::string& symptom);

}  // namespace scopelings
