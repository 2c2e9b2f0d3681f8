// assignment/ in the output folder: what the instructor said once, and need not say again.
#pragma once

#include <set>

#include "classroom/roster.hpp"
#include "submission/syllabus.hpp"

namespace scopelings {

// The keys of the hand-ins that each row of overrides.csv was given for, by a digest of the row.
using Bindings = std::map<std::string, Strings>;

struct Assignment {
  std::optional<Syllabus> syllabus{};
  Roster roster{};
  std::string column{};           // From --assignment.
  std::set<std::string> shown{};  // The hand-ins that the instructor has had the results of.
  Bindings bindings{};
};

// Empty for a new folder.
Assignment read_assignment(const Kit& kit, const fs::path& out);
// With copies of the private tests and the roster.
void store_assignment(const Assignment& assignment, const fs::path& out);

}  // namespace scopelings
