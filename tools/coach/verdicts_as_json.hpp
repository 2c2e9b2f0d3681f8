#pragma once

#include "analysis/answers.hpp"

namespace scopelings {

// What `check --json` prints. Its shape is fixed, so it need not wait for the JSON library's build.
std::string verdicts_as_json(const Kit& kit, const std::vector<Review>& reviews);

}  // namespace scopelings
