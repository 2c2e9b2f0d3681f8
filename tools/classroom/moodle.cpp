#include "classroom/moodle.hpp"

#include "base/error.hpp"

namespace scopelings {
namespace {

// A download's folder names have lost their punctuation.
std::string without_punctuation(const std::string& name) {
  std::string letters = lowercase(name);
  std::erase_if(letters, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  return letters;
}

}  // namespace

MoodleSheet::MoodleSheet(const fs::path& file) : table_(read_csv(read_text(file), file)) {
  const std::size_t width = table_.rows.size() < 2 ? 0 : table_.rows[0].size();
  for (Strings& row : table_.rows) row.resize(std::max(row.size(), width));
  // From the right, since a student's number is a number too.
  for (std::size_t column = width; column-- > 2;) {
    grade_column_ = column - 1;
    if (is_grade_column(grade_column_)) return;
  }
  throw Error(
      "{} has no column of grades followed by their maximum. Give the assignment's offline grading "
      "worksheet, graded in points and not on a scale.",
      file.string());
}

bool MoodleSheet::is_grade_column(std::size_t column) const {
  return std::all_of(table_.rows.begin() + 1, table_.rows.end(), [&](const Strings& row) {
    return (row[column].empty() || points_in(row[column]) >= 0) && points_in(row[column + 1]) > 0 &&
           row[column + 1] == table_.rows[1][column + 1];
  });
}

// A group's folder has the group's id, which may equal some participant's. So a name must agree.
std::vector<std::size_t> MoodleSheet::rows_of(const Student& student) const {
  const std::string name = without_punctuation(student.name);
  std::vector<std::size_t> members;
  std::vector<std::size_t> exact_members;
  for (std::size_t index = 1; index < table_.rows.size() && !name.empty(); ++index) {
    const Strings& row = table_.rows[index];
    const std::string identifier = without_punctuation(row[0]);
    const std::string full_name = without_punctuation(row[1]);
    const bool has_its_id =
        identifier.substr(identifier.find_last_not_of("0123456789") + 1) == student.id;
    if (has_its_id &&
        (identifier == name + student.id || (!full_name.empty() && name.ends_with(full_name))))
      return {index};
    const auto is_its_name = [&](const std::string& cell) {
      return without_punctuation(cell) == name;
    };
    const auto first_group_column =
        row.begin() + static_cast<long>(std::min<std::size_t>(2, grade_column_));
    if (std::any_of(first_group_column, row.begin() + static_cast<long>(grade_column_),
                    is_its_name))
      members.push_back(index);
    if (std::count(first_group_column, row.begin() + static_cast<long>(grade_column_),
                   student.name) > 0)
      exact_members.push_back(index);
  }
  return exact_members.empty() ? members : exact_members;
}

bool MoodleSheet::says_late(const Student& student) const {
  for (const std::size_t index : rows_of(student)) {
    for (std::size_t column = 1; column < grade_column_; ++column) {
      if (!match("^Submitted.* late\\>", table_.rows[index][column]).empty()) return true;
    }
  }
  return false;
}

bool MoodleSheet::fill_in(const Student& student, double share) {
  const std::vector<std::size_t> rows = rows_of(student);
  for (const std::size_t index : rows) {
    const std::string& most = table_.rows[index][grade_column_ + 1];
    table_.rows[index][grade_column_] = replace_all(fmt::format("{:.2f}", share * points_in(most)),
                                                    ".", contains(most, ",") ? "," : ".");
  }
  return !rows.empty();
}

std::string MoodleSheet::text() const {
  std::string text = "\xEF\xBB\xBF";
  for (const Strings& row : table_.rows) text += csv_row(row, table_.separator);
  return text;
}

}  // namespace scopelings
