// A copy of the kit in memory, with pristine starters.
#pragma once

#include "kit/catalogue.hpp"
#include "submission/zip.hpp"

namespace scopelings {

class KitCopy {
 public:
  // Of tests/ and solutions/, it takes only what belongs to a step.
  explicit KitCopy(const Kit& kit);

  std::vector<PackedFile> files;

  // `paths` names files and folders, with spaces between them.
  void leave_out(const std::string& paths);
  void leave_out(const Step& step);
  // The given code that no file which is left has any use for.
  void leave_out_unused_given();
  // Null if it is not there.
  PackedFile* find(const fs::path& name);
  // A file, or a folder with any.
  bool has(const fs::path& name) const;
  // Prints each file that belonged to no step.
  void name_strays() const;

 private:
  void add(const fs::path& file, const fs::path& name);
  bool has_a_part(const fs::path& name) const;

  const Kit& kit_;
  fs::path server_;
  Strings strays_;
};

}  // namespace scopelings
