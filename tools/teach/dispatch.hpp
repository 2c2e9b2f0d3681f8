#pragma once

#include "cli/program.hpp"

namespace scopelings {

RunCommand run_teaching_command;

}  // namespace scopelings
