#pragma once

#include "cli/program.hpp"

namespace scopelings {

// `trace --html` and `hunt --json`, which are all that a learner needs the JSON library for.
RunCommand run_report_command;

}  // namespace scopelings
