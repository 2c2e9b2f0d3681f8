#pragma once

#include "cli/program.hpp"

namespace scopelings {

RunCommand run_coach_command;

}  // namespace scopelings
