// Works out who handed in what: from a folder with a folder or a zip for each student, or from a
// Canvas or Moodle bulk download, zipped or not.
#pragma once

#include "classroom/submission.hpp"

namespace scopelings {

// In order of name. A zipped download is unpacked into `scratch`; `ignored` is the output folder.
std::vector<Submission> read_roster(const Kit& kit, const fs::path& path, const fs::path& scratch,
                                    const fs::path& ignored);

}  // namespace scopelings
