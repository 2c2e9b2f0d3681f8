#pragma once

#include "build/builder.hpp"

namespace scopelings {

// An add_job() call for each test of the suite: learner, mutants or kit. For the learner,
// $SCOPELINGS_GRADE chooses a track, or hunt-TRACK. See cmake/tests.cmake.in.
std::string list_for_ctest(const Builder& builder, const std::string& suite);

}  // namespace scopelings
