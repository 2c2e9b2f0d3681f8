// Lists every file in whatever a student handed in.
#pragma once

#include "classroom/grade.hpp"
#include "classroom/zip.hpp"

namespace scopelings {

struct Submission {
  Student student{};
  Entries entries{};               // Files, zips and folders.
  bool is_label_in_doubt = false;  // Nothing but its own zips' names says that they are Canvas's.
};

// By its name. Only zips are opened; the rest are reported.
bool is_archive(const std::string& name);
// In small letters.
std::string leaf_of(const std::string& name);

// Looks inside folders and zips, and leaves out all of a copy of the kit but its exercises/.
class Contents {
 public:
  // Throws an Error if the submission is over its limits.
  Contents(const Kit& kit, const Submission& submission);

  Entries files;
  std::string passed_over;  // Something that may hold answers, and could not be opened.
  std::string unreadable;   // A zip that could not be opened, and shows no sign of any.

 private:
  void add(const Entries& given, int depth);
  void list(Entry entry, Entries& into);
  void open(const Entry& zip, int depth);

  const Kit& kit_;
  Budget budget_;
  TemporaryFolder unpacked_{fs::temp_directory_path()};
  int zips_ = 0;
};

}  // namespace scopelings
