#include "classroom/roster.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "submission/syllabus.hpp"

namespace scopelings {
namespace {

constexpr const char* name_heading = "^((student|full|sortable)[ _]?)?name$|^student$";
constexpr const char* given_name_heading = "^(first|given)[ _]?name$";
constexpr const char* family_name_heading = "^(last|family|sur)[ _]?name$";
constexpr const char* id_heading =
    "^((student|user)[ _]?)?(id|no\\.|number)$|^student[ _]?no$|^id[ _]number$|^identifier$";
constexpr const char* handle_heading =
    "(^|[ _])id$|identifier|number|login|user[ _]?name|mail|^github";

bool has_digit(const std::string& text) {
  return text.find_first_of("0123456789") != std::string::npos;
}

bool is_heading_row(const Strings& row) {
  return column_of(row, name_heading) != no_column ||
         column_of(row, family_name_heading) != no_column ||
         column_of(row, id_heading) != no_column;
}

Person person_under(const Strings& headings, const Strings& row, std::size_t index) {
  const auto cell = [&](const char* pattern) {
    const std::size_t column = column_of(headings, pattern);
    return column == no_column ? "" : as_typed(trim(row[column]));
  };
  Person person{cell(name_heading), cell("^id$").empty() ? cell(id_heading) : cell("^id$"), index};
  if (person.name.empty())
    person.name = trim(cell(given_name_heading) + ' ' + cell(family_name_heading));
  for (std::size_t column = 0; column < headings.size(); ++column) {
    if (column_of({headings[column]}, handle_heading) == 0 && !trim(row[column]).empty())
      person.handles.push_back(trim(row[column]));
  }
  if (person.id.empty() && !person.handles.empty()) person.id = person.handles.front();
  if (person.name.empty()) person.name = person.id;
  return person;
}

// With no headings, an id is known by its digits, or by being one word in small letters.
Person person_in(const Strings& row, std::size_t index) {
  Person person{"", "", index};
  Strings cells;
  for (const std::string& cell : row) {
    if (!trim(cell).empty()) cells.push_back(trim(cell));
  }
  const bool is_one_cell = cells.size() == 1;
  Strings name;
  for (const std::string& cell : is_one_cell ? words_of(cells[0]) : cells) {
    const bool is_login = !is_one_cell && !name.empty() && !match("^[-a-z._]+$", cell).empty();
    (has_digit(cell) || contains(cell, "@") || is_login ? person.handles : name).push_back(cell);
  }
  if (!person.handles.empty()) person.id = person.handles.front();
  person.name = name.empty() ? person.id : join(name, is_one_cell ? " " : ", ");
  return person;
}

Person moodle_participant(const Roster& roster, std::size_t index) {
  const Strings& row = roster.table.rows[index];
  const MoodleColumns& columns = roster.moodle;
  Person person{as_typed(trim(row[columns.name])),
                match("([0-9]+)$", trim(row[columns.identifier]))[1], index};
  for (std::size_t column = columns.name + 1; column < columns.grade; ++column) {
    const std::string cell = trim(row[column]);
    person.late |= !match("^Submitted.* late\\>", cell).empty();
    person.is_draft |= !match("^(Draft|Entwurf|Brouillon|Borrador) \\(", cell).empty();
    if (!match("^[^ ]+@[^ ]+$|^[A-Za-z]*[0-9]{4,}$", cell).empty()) person.handles.push_back(cell);
    person.groups.push_back(cell);
  }
  return person;
}

void read_people(Roster& roster) {
  std::vector<Strings>& rows = roster.table.rows;
  if (const std::optional<MoodleColumns> columns = moodle_columns(rows)) {
    roster.lms = Lms::moodle;
    roster.moodle = *columns;
    for (std::size_t index = 1; index < rows.size(); ++index)
      roster.people.push_back(moodle_participant(roster, index));
    return;
  }
  const bool has_headings = is_heading_row(rows[0]);
  for (std::size_t index = has_headings ? 1 : 0; index < rows.size(); ++index) {
    if (column_of(rows[index], "^points possible$") != no_column) {
      roster.points_row = index;
      continue;
    }
    const Person person =
        has_headings ? person_under(rows[0], rows[index], index) : person_in(rows[index], index);
    // The second is what Canvas's "student view" leaves behind.
    if (!person.name.empty() && person.name != "Student, Test") roster.people.push_back(person);
  }
  const bool has_canvas_headings =
      column_of(rows[0], "^section$") != no_column && column_of(rows[0], "^sis ") != no_column;
  if (column_of(rows[0], "^id$") != no_column && (roster.points_row != 0 || has_canvas_headings))
    roster.lms = Lms::canvas;
}

}  // namespace

Roster read_roster(const std::string& text, const std::string& source) {
  Roster roster{.text = text, .table = read_csv(text, source)};
  std::vector<Strings>& rows = roster.table.rows;
  // A title may stand above the headings.
  const auto headings = std::find_if(rows.begin(), rows.end(), is_heading_row);
  if (headings != rows.end() && headings - rows.begin() < 4) rows.erase(rows.begin(), headings);
  std::size_t width = 0;
  for (const Strings& row : rows) width = std::max(width, row.size());
  try {
    for (Strings& row : rows) {
      const bool spills = row.size() > rows[0].size() && !trim(row.back()).empty();
      if (spills && is_heading_row(rows[0]) && rows[0].size() > 1) {
        throw Error(
            "the row of {} has more cells than there are headings. Put quotation marks "
            "around a name with a comma",
            row[0]);
      }
    }
    for (Strings& row : rows) row.resize(width);
    if (!rows.empty()) read_people(roster);
    if (roster.people.empty()) throw Error("it names nobody");
    std::set<std::string> seen;
    for (Person& person : roster.people) {
      person.name = replace_all(printable(person.name), "\n", " ");
      if (!match("^[0-9]+\\.0+$", person.id).empty()) person.id.resize(person.id.find('.'));
      const std::string& mark = person.id.empty() ? person.name : person.id;
      if (!match("^[0-9][.,][0-9]+[Ee]\\+[0-9]+$", mark).empty())
        throw Error("a spreadsheet has rounded the id {}. Save that column as text", mark);
      if (!seen.insert(mark).second) throw Error("it lists {} twice", mark);
    }
  } catch (const Error& error) {
    throw Error("{}: {}", source, error.what());
  }
  return roster;
}

CanvasColumn canvas_column(const Roster& roster, const std::string& name) {
  const Strings& headings = roster.table.rows[0];
  Strings all;
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const Strings parts = match("^(.*) \\([0-9]+\\)$", trim(headings[column]));
    if (parts.empty()) continue;
    all.push_back(parts[0]);
    if (name.empty() ||
        contains(Strings{lowercase(parts[0]), lowercase(parts[1])}, lowercase(trim(name))))
      found.push_back(column);
  }
  if (all.empty()) return {name.empty() ? "scopelings" : name};
  if (found.size() != 1) {
    throw Error(
        "say which column of Canvas's export is this assignment, with --assignment NAME: {}",
        join(all, "; "));
  }
  const std::string most =
      roster.points_row == 0 ? "" : roster.table.rows[roster.points_row][found[0]];
  // 1,000.00 and 1.000,00 both have two places.
  const Strings parts = match("^([0-9]{1,3})[.,]([0-9]{3}([.,][0-9]+)?)$", trim(most));
  const std::string number = parts.empty() ? most : parts[1] + parts[2];
  if (points_in(number) <= 0) {
    throw Error("Canvas's export gives {} no \"Points Possible\". Set them, and export it again",
                headings[found[0]]);
  }
  return {trim(headings[found[0]]), points_in(number), contains(number, ",")};
}

}  // namespace scopelings
