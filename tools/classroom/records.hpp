// What a grading run keeps for the next.
#pragma once

#include "classroom/examiner.hpp"

namespace scopelings {

// Nothing if the file is missing or damaged: those steps are just graded again.
Marks load_marks(const fs::path& file);
void store_marks(const fs::path& file, const Marks& marks);

}  // namespace scopelings
