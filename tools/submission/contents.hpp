// Lists every file in whatever a student handed in.
#pragma once

#include "kit/catalogue.hpp"
#include "submission/zip.hpp"

namespace scopelings {

struct Contents {
  Entries files{};
  std::string passed_over{};  // Something that may hold answers, and could not be opened.
  std::string unreadable{};   // A zip that could not be opened, and shows no sign of any.
  std::string refusal{};      // Why none of it can be graded.
};

// By its name. Only zips are opened; the rest are reported.
bool is_archive(const std::string& name);
// In small letters.
std::string leaf_of(const std::string& name);

// Looks inside folders and zips, and leaves out all of a copy of the kit but its exercises/.
// Zips are unpacked into `scratch`.
Contents unpack_all(const Kit& kit, const Entries& entries, const fs::path& scratch);

}  // namespace scopelings
