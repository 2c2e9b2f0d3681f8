// Moodle's offline grading worksheet. Its headings are in the site's language, so its columns are
// known by what they hold.
#pragma once

#include "classroom/csv.hpp"
#include "classroom/grade.hpp"

namespace scopelings {

class MoodleSheet {
 public:
  // Throws an Error if it is no such sheet.
  explicit MoodleSheet(const fs::path& file);

  // Only a site in English says so in a way that is read.
  bool says_late(const Student& student) const;
  // Scaled to the sheet's maximum, for each member of a group. False if the student has no row.
  bool fill_in(const Student& student, double share);
  std::string text() const;

 private:
  std::vector<std::size_t> rows_of(const Student& student) const;
  bool is_grade_column(std::size_t column) const;

  Table table_;
  std::size_t grade_column_ = 1;  // The maximum is in the next.
};

}  // namespace scopelings
