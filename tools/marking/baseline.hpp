// What a step's checks say of its solution and its starter, when those are run as submissions.
#pragma once

#include "marking/submission_runner.hpp"

namespace scopelings {

struct Baseline {
  Strings planned{};          // The public checks, all of which a pass needs.
  Strings private_planned{};  // As private_checks_in() names them.
  Strings starter_passes{};   // Of both kinds. Only found for partial credit.
  Strings signs{};            // Of tampering, that even the solution shows.
};

// Throws an Error unless the solution passes every check, public and private.
Baseline prove(const Builder& builder, const Confinement& confinement, const Syllabus& syllabus,
               const Step& step);

// The patches of the syllabus's private folder.
std::vector<Mutant> private_mutants(const Syllabus& syllabus, const Step& step);
// Throws an Error unless the model tests pass it, and each private mutant is shown to be wrong.
void prove_hunt(const Builder& builder, const Confinement& confinement, const Syllabus& syllabus,
                const Step& step);

// With the number of its file in front of each name. Either all that were planned, or those that
// did not pass.
Strings private_checks_in(const std::vector<Verdict>& verdicts, bool only_failed);

// For an image whose containers prove nothing again.
void keep_baseline(const Builder& builder, const Step& step, const Baseline& baseline);
Baseline kept_baseline(const Builder& builder, const Step& step);

}  // namespace scopelings
