// overrides.csv, which is the instructor's. Grading makes it, and never changes it.
#pragma once

#include "classroom/records.hpp"

namespace scopelings {

// By the name of the student's files, and then the item's.
using Overrides = std::map<std::pair<std::string, std::string>, Override>;

// A row that cannot be applied is an Error.
Overrides read_overrides(const Records& records, const Syllabus& syllabus);

}  // namespace scopelings
