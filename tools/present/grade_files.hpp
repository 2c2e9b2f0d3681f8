// Grades as JSON: what a run keeps for the next, and what Gradescope reads.
#pragma once

#include "classroom/examiner.hpp"

namespace scopelings {

// Nothing if the file is missing or damaged: those steps are just graded again.
Marks load_marks(const fs::path& file);
void store_marks(const fs::path& file, const Marks& marks);

// Items past the end of the grade's marks are shown as not reached.
std::string gradescope_results(const std::vector<Item>& items, const Grade& grade);

}  // namespace scopelings
