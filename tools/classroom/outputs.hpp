// The files that grading makes afresh. It lists them, so that it can remove those that are out of
// date and never one of the instructor's.
#pragma once

#include <set>

#include "classroom/csv.hpp"

namespace scopelings {

class Outputs {
 public:
  // Each `command` has a list of its own.
  Outputs(fs::path out, const std::string& command);

  // Each path is from the output folder.
  void write(const fs::path& path, const std::string& content);
  // Takes these for its own, as an earlier release wrote them.
  void adopt(const Paths& paths);
  // Removes whatever an earlier run wrote and this one did not.
  void finish();

 private:
  void store(const std::set<std::string>& paths) const;

  fs::path out_;
  fs::path list_;
  std::set<std::string> earlier_;
  std::set<std::string> written_;
};

// grades.csv as the last run left it, headings first, with at least four cells in each row. Empty
// if a spreadsheet has since made something else of it.
std::vector<Strings> grades_in(const fs::path& out);

}  // namespace scopelings
