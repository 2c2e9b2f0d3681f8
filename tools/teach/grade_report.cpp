#include "teach/grade_report.hpp"

#include <fmt/format.h>

namespace scopelings {
namespace {

// A roster may since have given the student another name, or an id.
const Strings* earlier_row(const std::vector<Strings>& before, const Student& student) {
  std::vector<std::pair<std::string, std::string>> labels{{student.name, student.id}};
  for (const Record* record : student.hand_ins)
    labels.emplace_back(record->hand_in.label.name, record->hand_in.label.id);
  for (const auto& [name, id] : labels) {
    for (std::size_t row = 1; row < before.size(); ++row) {
      if (as_typed(before[row][0]) == name && before[row][1] == id) return &before[row];
    }
  }
  return nullptr;
}

std::string as_score(const std::string& score, const std::string& most) {
  return score.empty() ? "no score" : score + " of " + most;
}

}  // namespace

std::string render_difference(const Syllabus& before, const Syllabus& after) {
  const Strings old_rules = split(rules_of(before), '\n');
  const Strings new_rules = split(rules_of(after), '\n');
  std::string text;
  for (const std::string& rule : old_rules)
    text += contains(new_rules, rule) ? "" : "  was " + rule + '\n';
  for (const std::string& rule : new_rules)
    text += contains(old_rules, rule) ? "" : "  now " + rule + '\n';
  return text;
}

std::string render_moves(const std::vector<Strings>& before, const Syllabus& syllabus,
                         const std::vector<Grade>& grades) {
  std::string text;
  for (const Grade& grade : grades) {
    const Strings* const row = earlier_row(before, grade.student);
    if (row == nullptr) continue;
    const std::string was =
        as_score(replace_all((*row)[2], ",", "."), replace_all((*row)[3], ",", "."));
    const std::string now =
        as_score(grade.shown_score(syllabus), shown_points(syllabus.most_points()));
    if (was != now) text += fmt::format("Moved: {}: from {} to {}\n", grade.student.name, was, now);
  }
  return text;
}

std::string render_class(const std::vector<Grade>& grades) {
  std::string notes;
  std::string reviews;
  std::size_t absent = 0;
  std::size_t to_review = 0;
  for (const Grade& grade : grades) {
    const std::string& name = grade.student.name;
    if (grade.latest.empty()) notes += "Handed in nothing: " + name + '\n';
    for (const std::string& note : grade.notes) notes += fmt::format("Note: {}: {}\n", name, note);
    for (const std::string& problem : grade.problems())
      reviews += fmt::format("Needs review: {}: {}\n", name, problem);
    absent += grade.latest.empty() ? 1 : 0;
    to_review += grade.problems().empty() ? 0 : 1;
  }
  return printable(notes + reviews) + fmt::format("Graded {} submissions; {} need your review.\n",
                                                  grades.size() - absent, to_review);
}

}  // namespace scopelings
