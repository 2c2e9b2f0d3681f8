// The parts of `check` that other commands use too.
#pragma once

#include "analysis/answers.hpp"

namespace scopelings {

std::vector<Review> check_with_progress(const Builder& builder, const Steps& steps);
void print_review(const Kit& kit, const Review& review);
// The outcome is printed at once, as the search for its cause may have more to build and run.
void print_one(const Builder& builder, const Verdict& verdict, const std::vector<Verdict>& known,
               bool waits_for_clang_tidy = false);

}  // namespace scopelings
