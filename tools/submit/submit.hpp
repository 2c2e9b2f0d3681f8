#pragma once

#include "cli/program.hpp"

namespace scopelings {

RunCommand run_submit_command;

}  // namespace scopelings
