// Moodle's offline grading worksheet. Its headings are in the site's language, and an instructor
// may have added columns, so each is found by what it holds and what the headings say of each
// other.
#pragma once

#include <optional>

#include "classroom/csv.hpp"

namespace scopelings {

struct MoodleColumns {
  std::size_t identifier = 0;  // "Participant 7"
  std::size_t name = 0;        // The identifier again, where marking is blind.
  std::size_t grade = 0;
  std::size_t most = 0;
  std::size_t comments = no_column;
};

// Nothing if the table is no worksheet. An Error if it is one, and its grades' column is in doubt.
std::optional<MoodleColumns> moodle_columns(const std::vector<Strings>& rows);

}  // namespace scopelings
