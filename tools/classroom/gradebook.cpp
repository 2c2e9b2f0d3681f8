#include "classroom/gradebook.hpp"

#include "classroom/overrides.hpp"
#include "classroom/succession.hpp"
#include "marking/examiner.hpp"

namespace scopelings {
namespace {

// Null unless there is one, and it was held to today's tests or needed none.
const Mark* inherited_mark(const Kit& kit, const Syllabus& syllabus, const Record& record,
                           const Item& item) {
  const auto found = record.inherited.find(item.name());
  if (found == record.inherited.end()) return nullptr;
  const Mark& mark = found->second;
  return mark.has_no_work() || mark.outcome == Outcome::needs_review ||
                 mark.basis == standard_of(kit, syllabus, item)
             ? &mark
             : nullptr;
}

std::string which_is_later(const HandIns& latest, const Syllabus& syllabus) {
  Strings each;
  for (const Record* record : latest) {
    each.push_back(summary_of(*record, syllabus));
  }
  const bool was_declared = std::any_of(latest.begin(), latest.end(), [](const Record* record) {
    return record->hand_in.declared_in != 0;
  });
  return fmt::format(
      "it cannot be told which hand-in is later: {}. Write the other's key in decisions.csv, as in "
      "\"{},ignore\"{}",
      join(each, " or "), latest[0]->hand_in.key,
      was_declared ? "" : "; or grade the later batch again with --latest");
}

Mark standing_mark(const Syllabus& syllabus, const Item& item, Grade& grade) {
  if (grade.latest.empty()) return {Outcome::not_submitted};
  Mark mark = grade.latest[0]->marks.at(item.name());
  for (const Record* rival : grade.latest) {
    const Mark& other = rival->marks.at(item.name());
    if (other.earned(item) != mark.earned(item) || other.needs_review() != mark.needs_review())
      return held_back({}, which_is_later(grade.latest, syllabus));
  }
  const Record* best = grade.latest[0];
  for (const Record* earlier : grade.student.hand_ins) {
    if (earlier->marks.at(item.name()).earned(item) > best->marks.at(item.name()).earned(item))
      best = earlier;
  }
  if (best == grade.latest[0] || mark.needs_review()) return mark;
  // A second upload often holds only the file that was mended.
  if (mark.has_no_work()) {
    return held_back(mark, fmt::format("{} earned points in the earlier hand-in {}, and the latest "
                                       "lacks it. Override that step",
                                       item.file(), best->hand_in.key));
  }
  grade.notes.push_back(fmt::format("step {} earned more in the earlier hand-in {}", item.label(),
                                    best->hand_in.key));
  return mark;
}

}  // namespace

void pick_work(const Kit& kit, const Syllabus& syllabus, Records& records) {
  for (auto& [key, record] : records.all) record.work = collect(kit, record.contents, &syllabus);
}

bool inherits_all(const Kit& kit, const Syllabus& syllabus, const Record& record) {
  return std::all_of(syllabus.items.begin(), syllabus.items.end(), [&](const Item& item) {
    return inherited_mark(kit, syllabus, record, item) != nullptr;
  });
}

void apply_inherited(const Kit& kit, const Syllabus& syllabus, Record& record) {
  if (!record.is_inherited()) return;
  for (const Item& item : syllabus.items) {
    Mark& mark = record.marks[item.name()];
    const auto earlier = record.inherited.find(item.name());
    if (const Mark* const kept = inherited_mark(kit, syllabus, record, item)) {
      mark = *kept;
      mark.basis.clear();
    } else if (earlier == record.inherited.end() || !record.work.at(item.name()).content ||
               mark.earned(item) < earlier->second.earned(item)) {
      // Only the files of the steps that were set were kept, and the work may lean on others.
      mark = ungraded_mark();
    }
  }
}

std::vector<Grade> grades_of(const fs::path& out, Assignment& assignment, const Records& records) {
  const Syllabus& syllabus = *assignment.syllabus;
  const std::vector<Student> students =
      identify(records, assignment.roster, read_decisions(out, records));
  std::vector<Grade> grades;
  for (const Student& student : students) {
    Grade& grade = grades.emplace_back(Grade{student, latest_of(student.hand_ins, syllabus)});
    for (const Item& item : syllabus.items)
      grade.marks.push_back(standing_mark(syllabus, item, grade));
    if (grade.latest.empty()) continue;
    grade.late = grade.latest[0]->hand_in.label.late;
    for (const Person* person : student.people) grade.late |= person->late;
  }
  apply_overrides(out, assignment, records, students, grades);
  return grades;
}

}  // namespace scopelings
