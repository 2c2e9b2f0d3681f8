#include "present/gradebook.hpp"

#include <fmt/format.h>

#include "present/render.hpp"

namespace scopelings {
namespace {

// A spreadsheet runs a cell that starts like a formula. An apostrophe in front keeps it text.
std::string cell(std::string text) {
  if (const std::string bare = trim(text); !bare.empty() && contains("=+-@", bare.substr(0, 1))) {
    text.insert(0, "'");
  }
  if (text.find_first_of(",;\"\t\n") == std::string::npos) return text;
  return '"' + replace_all(text, "\"", "\"\"") + '"';
}

std::string row(Strings cells) {
  for (std::string& text : cells) text = cell(text);
  return join(cells, ",") + "\r\n";
}

}  // namespace

std::string grades_csv(const std::vector<Item>& items, const std::vector<Grade>& grades) {
  Strings heading{"student", "id", "score", "max_score"};
  for (const Item& item : items) heading.push_back(item.name());
  std::string text = "\xEF\xBB\xBF" + row(heading);  // Without the mark, Excel garbles UTF-8.
  for (const Grade& grade : grades) {
    Strings cells{grade.student, grade.id, grade.shown_score(), std::to_string(items.size())};
    for (const Mark& mark : grade.marks) {
      cells.emplace_back(mark.needs_review() ? "needs review" : mark.earns_point() ? "1" : "0");
    }
    text += row(cells);
  }
  return text;
}

std::string canvas_csv(const std::string& assignment, const std::vector<Grade>& grades) {
  std::string text = row({"Student", "ID", "Section", assignment});
  for (const Grade& grade : grades) {
    // Importing an empty cell could clear a grade, so a student under review gets no row.
    if (!grade.problems.empty()) continue;
    text += row({grade.student, grade.id, "", std::to_string(grade.score())});
  }
  return text;
}

std::string feedback_for(const Kit& kit, const std::vector<Item>& items, const Grade& grade) {
  std::string text = fmt::format(
      "{}: {} of {}{}\n", grade.student, grade.score(), items.size(),
      grade.problems.empty() ? "" : " so far. Part of it needs your instructor's review.");
  for (std::size_t index = 0; index < items.size(); ++index) {
    text += '\n' + render_heading(kit, *items[index].step, items[index].file(), {}) +
            grade.marks[index].feedback;
  }
  return text;
}

}  // namespace scopelings
