// Splits a batch into hand-ins: a folder with a folder or a zip for each student, or a Canvas or
// Moodle bulk download, zipped or not.
#pragma once

#include "classroom/hand_in.hpp"
#include "submission/contents.hpp"

namespace scopelings {

struct Submission {
  HandIn hand_in{};                // With no key yet.
  Entries entries{};               // Files, zips and folders.
  bool is_label_in_doubt = false;  // Nothing but its own zips' names says that they are Canvas's.
};

// A zipped download is unpacked into `scratch`; `ignored` is the output folder.
std::vector<Submission> read_batch(const Kit& kit, const fs::path& path, const fs::path& scratch,
                                   const fs::path& ignored);

Contents contents_of(const Kit& kit, const Submission& submission, const fs::path& scratch);

}  // namespace scopelings
