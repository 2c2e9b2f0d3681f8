#include "classroom/overrides.hpp"

#include <utility>

#include "base/error.hpp"
#include "classroom/succession.hpp"

namespace scopelings {
namespace {

struct OverrideRow {
  std::size_t student;
  std::size_t item;
  Override given;
  HandIns given_for{};
};

OverrideRow override_in(const Strings& row, const Syllabus& syllabus,
                        const std::vector<Student>& students) {
  const std::size_t student = student_called(students, row[0]);
  const auto item = std::find_if(syllabus.items.begin(), syllabus.items.end(),
                                 [&](const Item& each) { return each.is_called(row[1]); });
  if (item == syllabus.items.end()) throw Error("\"{}\" is not a step that is graded", row[1]);
  const double points = points_in(row[2]);
  if (points < 0 || points > item->points)
    throw Error("the points must be a number from 0 to {}", shown_points(item->points));
  if (!match("^[0-9]+,", row[3]).empty()) throw Error("write a fraction with a point, as in 0.5");
  if (row[3].empty()) throw Error("an override needs a reason");
  return {student,
          static_cast<std::size_t>(item - syllabus.items.begin()),
          {points, printable(row[3])}};
}

// What stood when the instructor last saw the results; or else what stands now.
Strings keys_seen_for(const Student& student, const Assignment& assignment) {
  HandIns seen = student.hand_ins;
  std::erase_if(seen, [&](const Record* each) {
    return !each->is_inherited() && !assignment.shown.contains(each->hand_in.key);
  });
  Strings keys;
  for (const Record* record :
       latest_of(seen.empty() ? student.hand_ins : seen, *assignment.syllabus))
    keys.push_back(record->hand_in.key);
  return keys;
}

// A row is known by what it means, however a spreadsheet saves it or the student is now called.
Strings keys_bound_to(const std::string& terms, const std::string& id, const Student& student,
                      const Assignment& assignment) {
  if (assignment.bindings.contains(id)) return assignment.bindings.at(id);
  for (const auto& [other, keys] : assignment.bindings) {
    for (const Record* record : student.hand_ins) {
      if (other.starts_with(terms) && contains(keys, record->hand_in.key)) return keys;
    }
  }
  return keys_seen_for(student, assignment);
}

bool still_holds(const OverrideRow& row, const Grade& grade, const Item& item) {
  return std::all_of(grade.latest.begin(), grade.latest.end(), [&](const Record* now) {
    if (row.given_for.empty()) return now->marks.at(item.name()).has_no_work();
    return std::any_of(row.given_for.begin(), row.given_for.end(),
                       [&](const Record* then) { return have_same_work(*now, *then, item); });
  });
}

// It lapses by itself only if the new work earns as much, and it was no penalty.
void lapse(const OverrideRow& row, const Item& item, Grade& grade) {
  Mark& mark = grade.marks[row.item];
  const bool was_a_penalty =
      std::any_of(row.given_for.begin(), row.given_for.end(), [&](const Record* then) {
        return then->marks.at(item.name()).earned(item) > row.given.points;
      });
  const std::string fact = fmt::format("the override of step {} to {} was for other work",
                                       item.label(), shown_points(row.given.points));
  if (mark.needs_review() || mark.earned(item) == row.given.points ||
      (mark.earned(item) > row.given.points && !was_a_penalty))
    return grade.notes.push_back(fact + ", and no longer counts");
  mark =
      held_back(mark, fmt::format("{}, and this earns {}. Delete its row, or change its reason to "
                                  "give it again",
                                  fact, shown_points(mark.earned(item))));
}

}  // namespace

void apply_overrides(const fs::path& out, Assignment& assignment, const Records& records,
                     const std::vector<Student>& students, std::vector<Grade>& grades) {
  const Syllabus& syllabus = *assignment.syllabus;
  const fs::path file = out / "overrides.csv";
  const Strings headings = words_of("student step points reason");
  write_new(file, byte_order_mark + csv_row(headings));
  Bindings bindings;
  std::vector<OverrideRow> lapsed;
  int number = 1;
  for (const Strings& cells : rows_under(headings, file)) {
    ++number;
    try {
      OverrideRow row = override_in(cells, syllabus, students);
      const Student& student = students[row.student];
      const Item& item = syllabus.items[row.item];
      const std::string terms = digest(fmt::format("{}\n{}\n{}", item.name(), row.given.points,
                                                   join(words_of(row.given.reason), " ")));
      const std::string id = terms + digest(cells[0]);
      for (const std::string& key : bindings[id] = keys_bound_to(terms, id, student, assignment)) {
        if (records.all.contains(key)) row.given_for.push_back(&records.all.at(key));
      }
      Mark& mark = grades[row.student].marks[row.item];
      if (!still_holds(row, grades[row.student], item)) {
        lapsed.push_back(row);
      } else if (std::exchange(mark.overridden, row.given)) {
        throw Error("an earlier row overrides the same mark");
      }
    } catch (const Error& error) {
      throw Error("{}, row {}: {}", file.string(), number, error.what());
    }
  }
  for (const OverrideRow& row : lapsed) {
    if (!grades[row.student].marks[row.item].overridden)
      lapse(row, syllabus.items[row.item], grades[row.student]);
  }
  assignment.bindings = std::move(bindings);
}

}  // namespace scopelings
