// decisions.csv, where the instructor settles whose a hand-in is and whether it counts. Grading
// makes it, and never changes it.
#pragma once

#include "classroom/records.hpp"

namespace scopelings {

struct Decision {
  bool is_ignored = false;
  bool is_accepted = false;  // As it stands: a draft, or the work of somebody new.
  std::string student{};     // Whose it is, as it was typed.
};

using Decisions = std::map<std::string, Decision>;  // By the hand-in's key.

// A row that names no hand-in is an Error.
Decisions read_decisions(const fs::path& out, const Records& records);

}  // namespace scopelings
