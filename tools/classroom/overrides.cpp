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

void add_override(const Records& records, const Syllabus& syllabus, Strings row, Overrides& all) {
  row.resize(std::max<std::size_t>(row.size(), 4));
  const std::string student = student_called(records, trim(row[0]));
  const auto item = std::find_if(syllabus.items.begin(), syllabus.items.end(),
                                 [&](const Item& each) { return each.is_called(row[1]); });
  if (item == syllabus.items.end()) throw Error("\"{}\" is not a step that is graded", row[1]);
  const double points = points_in(row[2]);
  if (points < 0 || points > item->points)
    throw Error("the points must be a number from 0 to {}", shown_points(item->points));
  while (row.size() > 4 && trim(row.back()).empty()) row.pop_back();
  const std::string reason = trim(join({row.begin() + 3, row.end()}, ","));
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
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (index == 0 && words_of(lowercase(join(rows[0], " "))) == heading) continue;
    try {
      add_override(records, syllabus, rows[index], all);
    } catch (const Error& error) {
      throw Error("{}, row {}: {}", file.string(), index + 1, error.what());
    }
  }
  return all;
}

}  // namespace scopelings
