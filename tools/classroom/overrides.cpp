#include "classroom/overrides.hpp"

#include "base/error.hpp"
#include "classroom/csv.hpp"

namespace scopelings {
namespace {

std::string student_called(const Records& records, const std::string& typed) {
  // grades.csv puts an apostrophe in front of a name that starts like a formula.
  const Strings wanted{lowercase(typed), lowercase(typed.substr(typed.starts_with('\'') ? 1 : 0))};
  Strings found;
  for (const auto& [name, student] : records.students()) {
    if (name == typed) return name;
    if (contains(wanted, lowercase(student.name)) || (student.id == typed && !typed.empty()))
      found.push_back(name);
  }
  if (found.size() == 1) return found.front();
  if (found.empty()) throw Error("there is no student \"{}\"", typed);
  throw Error("\"{}\" is several students. Write one of: {}", typed, join(found, ", "));
}

// In the order of `wanted`, leaving out any that has no column.
Strings cells_under(const Strings& wanted, const Strings& headings, Strings row) {
  // A reason that was typed with a comma, and no quotes, spills past the last column.
  for (; row.size() > headings.size(); row.pop_back()) {
    if (!trim(row.back()).empty()) row[row.size() - 2] += ',' + row.back();
  }
  row.resize(headings.size());
  Strings cells;
  for (const std::string& name : wanted) {
    const auto column =
        std::find_if(headings.begin(), headings.end(),
                     [&](const std::string& heading) { return lowercase(trim(heading)) == name; });
    if (column != headings.end()) cells.push_back(row[column - headings.begin()]);
  }
  return cells;
}

void add_override(const Records& records, const Syllabus& syllabus, const Strings& row,
                  Overrides& all) {
  const std::string student = student_called(records, trim(row[0]));
  const auto item = std::find_if(syllabus.items.begin(), syllabus.items.end(),
                                 [&](const Item& each) { return each.is_called(row[1]); });
  if (item == syllabus.items.end()) throw Error("\"{}\" is not a step that is graded", row[1]);
  const double points = points_in(row[2]);
  if (points < 0 || points > item->points)
    throw Error("the points must be a number from 0 to {}", shown_points(item->points));
  const std::string reason = trim(row[3]);
  if (!match("^[0-9]+,", reason).empty()) throw Error("write a fraction with a point, as in 0.5");
  if (reason.empty()) throw Error("an override needs a reason");
  if (!all.insert({{student, item->name()}, {points, printable(reason)}}).second)
    throw Error("an earlier row overrides the same mark");
}

}  // namespace

Overrides read_overrides(const Records& records, const Syllabus& syllabus) {
  const fs::path file = records.folder() / "overrides.csv";
  const Strings heading = words_of("student step points reason");
  write_new(file, "\xEF\xBB\xBF" + csv_row(heading));
  Overrides all;
  const std::vector<Strings> rows = read_csv(read_text(file), file).rows;
  if (!rows.empty() && cells_under(heading, rows[0], rows[0]).size() < heading.size())
    throw Error("{}: its first row must have the headings {}", file.string(), join(heading, ","));
  for (std::size_t index = 1; index < rows.size(); ++index) {
    try {
      add_override(records, syllabus, cells_under(heading, rows[0], rows[index]), all);
    } catch (const Error& error) {
      throw Error("{}, row {}: {}", file.string(), index + 1, error.what());
    }
  }
  return all;
}

}  // namespace scopelings
