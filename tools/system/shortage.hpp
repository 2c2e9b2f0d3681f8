// Looks for what this machine withholds, and a right answer may need. It builds and runs nothing.
#pragma once

#include <string>

#include "base/files.hpp"

namespace scopelings {

// Each gives a sentence with the cure, or nothing.
std::string limit_in_the_way();
// Of the place where programs are built and run.
std::string trouble_with(const fs::path& folder);
std::string trouble_with_loopback();

}  // namespace scopelings
