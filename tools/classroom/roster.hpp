// Who is in the class: Canvas's gradebook export, Moodle's worksheet, or a list of names and ids.
#pragma once

#include "classroom/moodle.hpp"
#include "submission/lms_names.hpp"

namespace scopelings {

struct Person {
  std::string name;
  std::string id;
  std::size_t row;    // In the roster's table.
  Strings handles{};  // Other ids, logins, e-mail addresses and GitHub names.
  Strings groups{};   // On Moodle, each cell that may name one.
  bool late = false;
  bool is_draft = false;
};

struct Roster {
  std::string text{};  // Empty if there is no roster.
  Lms lms = Lms::none;
  Table table{};  // Its first row is the headings, if it has any. All rows are as long.
  std::vector<Person> people{};
  MoodleColumns moodle{};
  std::size_t points_row = 0;  // Canvas's "Points Possible".
};

// `source` names the text in errors.
Roster read_roster(const std::string& text, const std::string& source);

struct CanvasColumn {
  std::string heading;
  double most = 0;
  bool has_decimal_comma = false;
};

// The export's own column for the assignment. `name` may be empty if there is only one.
CanvasColumn canvas_column(const Roster& roster, const std::string& name);

}  // namespace scopelings
