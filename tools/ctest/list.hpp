#pragma once

#include "build/builder.hpp"

namespace scopelings {

// What $SCOPELINGS_GRADE names: a track, or hunt-TRACK.
std::string chosen_for_ctest(const Kit& kit);

// An add_job() call for each test of the suite: learner, mutants or kit. See
// cmake/tests.cmake.in.
std::string list_for_ctest(const Builder& builder, const std::string& suite);

}  // namespace scopelings
