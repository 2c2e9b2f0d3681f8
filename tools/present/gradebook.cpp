#include "present/gradebook.hpp"

#include <fmt/format.h>

#include "base/json.hpp"
#include "classroom/csv.hpp"

namespace scopelings {
namespace {

// A spreadsheet runs a cell that starts like a formula. An apostrophe in front keeps it text.
std::string row_of_text(Strings cells) {
  for (std::string& cell : cells) {
    const std::string bare = trim(cell);
    if (!bare.empty() && contains("=+-@", bare.substr(0, 1))) cell.insert(0, "'");
  }
  return csv_row(cells);
}

Json as_number(double points) { return Json::parse(shown_points(points)); }

}  // namespace

std::string grades_csv(const Syllabus& syllabus, const std::vector<Grade>& grades) {
  Strings heading{"student", "id", "score", "max_score"};
  for (const Item& item : syllabus.items) heading.push_back(item.name());
  std::string text = "\xEF\xBB\xBF" + csv_row(heading);  // Without the mark, Excel garbles UTF-8.
  for (const Grade& grade : grades) {
    Strings cells{grade.student.name, grade.student.id, grade.shown_score(syllabus),
                  shown_points(syllabus.most_points())};
    for (std::size_t index = 0; index < grade.marks.size(); ++index) {
      const Mark& mark = grade.marks[index];
      cells.push_back(mark.needs_review() ? "needs review"
                                          : shown_points(mark.points(syllabus.items[index])));
    }
    text += row_of_text(cells);
  }
  return text;
}

std::string canvas_csv(const Syllabus& syllabus, const std::string& assignment,
                       const std::vector<Grade>& grades) {
  std::string text = row_of_text({"Student", "ID", "Section", assignment});
  for (const Grade& grade : grades) {
    // Importing an empty cell could clear a grade, so a student under review gets no row.
    if (!grade.student.from_canvas || !grade.problems().empty()) continue;
    text += row_of_text({grade.student.name, grade.student.id, "", grade.shown_score(syllabus)});
  }
  return text;
}

std::string gradescope_results(const Syllabus& syllabus, const Grade& grade) {
  Json tests = Json::array();
  bool is_whole = grade.problems().empty();
  for (std::size_t index = 0; index < syllabus.items.size(); ++index) {
    const Item& item = syllabus.items[index];
    const Mark& mark = grade.marks[index];
    is_whole &= !mark.verdict.empty();
    tests.push_back(
        {{"name", item.name()},
         {"number", std::to_string(index + 1)},
         {"score", as_number(mark.points(item))},
         {"max_score", as_number(item.points)},
         {"status", mark.passed() ? "passed" : "failed"},
         {"output", mark.verdict.empty()
                        ? "NEEDS REVIEW: the grader ran out of time before it finished this step.\n"
                        : mark.feedback},
         {"output_format", "text"},
         {"visibility", "visible"}});
  }
  return to_text({{"score", as_number(grade.score(syllabus))},
                  {"output", fmt::format("{} of {}.{}", shown_points(grade.score(syllabus)),
                                         shown_points(syllabus.most_points()),
                                         is_whole ? ""
                                                  : " Part of it could not be graded. See below, "
                                                    "and hand in again or ask your instructor.")},
                  {"output_format", "text"},
                  {"tests", tests}});
}

}  // namespace scopelings
