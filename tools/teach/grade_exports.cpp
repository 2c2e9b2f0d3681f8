#include "teach/grade_exports.hpp"

#include "reports/json.hpp"
#include "reports/page_template.hpp"
#include "submission/file_names.hpp"
#include "teach/grade_feedback.hpp"

namespace scopelings {
namespace {

// A spreadsheet runs a cell that starts like a formula. An apostrophe in front keeps it text.
std::string as_text_cell(const std::string& cell) {
  const std::string bare = trim(cell);
  return !bare.empty() && contains("=+-@", bare.substr(0, 1)) ? '\'' + cell : cell;
}

std::string row_of_text(Strings cells, char separator = ',') {
  for (std::string& cell : cells) cell = as_text_cell(cell);
  return csv_row(cells, separator);
}

double scaled(const Grade& grade, const Syllabus& syllabus, double most) {
  return syllabus.most_points() > 0 ? grade.score(syllabus) * most / syllabus.most_points() : 0;
}

std::string with_decimal_comma_if(bool wanted, const std::string& number) {
  return wanted ? replace_all(number, ".", ",") : number;
}

std::string zip_of(const std::vector<PackedFile>& files) {
  const TemporaryFolder folder(fs::temp_directory_path());
  write_zip(folder.path() / "zip", files);
  return read_bytes(folder.path() / "zip");
}

Json as_number(double points) { return Json::parse(shown_points(points)); }

Json gradescope_test(const std::string& name, const std::optional<Mark>& mark, const char* shown) {
  return {
      {"name", name},
      {"status", mark && mark->passed() ? "passed" : "failed"},
      {"output", mark ? mark->feedback
                      : "NEEDS REVIEW: the grader ran out of time before it finished this step.\n"},
      {"output_format", "text"},
      {"visibility", shown}};
}

}  // namespace

CanvasColumn canvas_column_of(const Assignment& assignment) {
  const std::string& title = assignment.syllabus->title;
  const std::string& name = assignment.column.empty() ? title : assignment.column;
  CanvasColumn column = assignment.roster.lms == Lms::canvas
                            ? canvas_column(assignment.roster, name)
                            : CanvasColumn{name.empty() ? "scopelings" : name};
  if (column.most == 0) column.most = assignment.syllabus->most_points();
  return column;
}

std::string grades_csv(const Syllabus& syllabus, const std::vector<Grade>& grades) {
  Strings heading{"student", "id", "score", "max_score"};
  for (const Item& item : syllabus.items) heading.push_back(item.name());
  append(heading, {"late", "note"});
  std::string text = byte_order_mark + csv_row(heading);
  for (const Grade& grade : grades) {
    Strings cells{grade.student.name, grade.student.id, grade.shown_score(syllabus),
                  shown_points(syllabus.most_points())};
    for (std::size_t index = 0; index < grade.marks.size(); ++index) {
      const Mark& mark = grade.marks[index];
      cells.push_back(mark.needs_review() ? "needs review"
                      : grade.has_score() ? shown_points(mark.points(syllabus.items[index]))
                                          : "");
    }
    cells.emplace_back(grade.late ? "late" : "");
    cells.emplace_back(!grade.problems().empty() ? "needs review"
                       : grade.latest.empty()    ? "nothing handed in"
                                                 : "");
    text += row_of_text(cells);
  }
  return text;
}

std::string canvas_csv(const Assignment& assignment, const std::vector<Grade>& grades) {
  const Roster& roster = assignment.roster;
  const CanvasColumn column = canvas_column_of(assignment);
  const bool has_export = roster.lms == Lms::canvas;
  const char separator = column.has_decimal_comma ? ';' : ',';
  const auto shown = [&](double points) {
    return with_decimal_comma_if(column.has_decimal_comma, shown_points(points));
  };
  std::string text = row_of_text({"Student", "ID", "Section", column.heading}, separator);
  // With no export to go by, this row would change what the assignment is worth.
  if (has_export) text += csv_row({"    Points Possible", "", "", shown(column.most)}, separator);
  const std::size_t section = has_export ? column_of(roster.table.rows[0], "^section$") : no_column;
  for (const Grade& grade : grades) {
    const Student& student = grade.student;
    const bool is_in_export = has_export && !student.people.empty();
    if (!grade.is_settled() || !(is_in_export || student.on_canvas)) continue;
    text += row_of_text(
        {student.name, is_in_export ? student.id : student.on_canvas->id,
         is_in_export && section != no_column ? roster.table.rows[student.people[0]->row][section]
                                              : "",
         shown(scaled(grade, *assignment.syllabus, column.most))},
        separator);
  }
  return text;
}

std::string canvas_feedback_zip(const Kit& kit, const Syllabus& syllabus,
                                const std::vector<Grade>& grades) {
  std::vector<PackedFile> files;
  for (const Grade& grade : grades) {
    const std::optional<Label>& upload = grade.student.on_canvas;
    if (!grade.is_settled() || !upload || upload->attachment == 0) continue;
    // Canvas shows it under the name of the student's own file, so it must open as one of those.
    const bool is_zip = leaf_of(upload->file).ends_with(".zip");
    if (!is_zip && !has_source_extension(upload->file) && !leaf_of(upload->file).ends_with(".txt"))
      continue;
    const std::string text = feedback_for(kit, syllabus, grade);
    // It takes the first two numbers between underscores for the user and the upload.
    files.push_back(
        {fmt::format("{}{}_{}_{}_{}", replace_all(upload->name, "_", "-"),
                     upload->late ? "_LATE" : "", upload->id, upload->attachment, upload->file),
         is_zip ? zip_of({{"feedback.txt", text}}) : text});
  }
  return files.empty() ? "" : zip_of(files);
}

std::string moodle_csv(const Kit& kit, const Assignment& assignment,
                       const std::vector<Grade>& grades) {
  const Syllabus& syllabus = *assignment.syllabus;
  const MoodleColumns& columns = assignment.roster.moodle;
  Table table = assignment.roster.table;
  for (const Grade& grade : grades) {
    for (const Person* person :
         grade.is_settled() ? grade.student.people : std::vector<const Person*>{}) {
      Strings& row = table.rows[person->row];
      const std::string& most = row[columns.most];
      row[columns.grade] = with_decimal_comma_if(
          contains(most, ","), fmt::format("{:.2f}", scaled(grade, syllabus, points_in(most))));
      if (columns.comments == no_column) continue;
      // Moodle takes it as HTML. The instructor's own words stay, and our earlier ones go.
      const std::string open = "<pre class=\"scopelings\">";
      std::string& comment = row[columns.comments];
      comment = replace_all(comment,
                            fmt::format("{}{}</pre>", open, between(comment, open, "</pre>")), "");
      comment += open + escaped_for_html(feedback_for(kit, syllabus, grade)) + "</pre>";
    }
  }
  std::string text = byte_order_mark;
  for (Strings& row : table.rows) {
    // Moodle's "-" for no date, and the instructor's own numbers, go back as they came.
    for (std::string& cell : row)
      cell = match("^[-+][0-9.,]*$", cell).empty() ? as_text_cell(cell) : cell;
    text += csv_row(row);  // Moodle expects commas, whatever a spreadsheet has made of them.
  }
  return text;
}

std::string gradescope_results(const Syllabus& syllabus, const std::vector<Autograded>& items) {
  Json tests = Json::array();
  double score = 0;
  bool has_secrets = false;
  bool is_whole = true;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Item& item = syllabus.items[index];
    const std::optional<Mark>& mark = items[index].mark;
    const std::optional<Mark>& seen = items[index].public_part ? items[index].public_part : mark;
    is_whole &= seen && !seen->needs_review();
    has_secrets |= item.has_private_tests;
    // Whatever a student sees before the due date, they can probe by handing in again.
    if (item.has_private_tests) {
      tests.push_back(gradescope_test(item.name() + ", public part", seen, "visible"));
      tests.back()["number"] = fmt::format("{}.1", index + 1);
    }
    const double points = mark ? mark->points(item) : 0;
    score += points;
    tests.push_back(
        gradescope_test(item.name(), mark, item.has_private_tests ? "after_due_date" : "visible"));
    tests.back().update(
        {{"number", std::to_string(index + 1) + (item.has_private_tests ? ".2" : "")},
         {"score", as_number(points)},
         {"max_score", as_number(item.points)}});
  }
  const std::string summary =
      has_secrets ? "Private tests count too, so your score is shown after the due date."
                  : shown_points(score) + " of " + shown_points(syllabus.most_points()) + '.';
  return to_text(
      {{"score", as_number(score)},
       {"output", summary + (is_whole ? ""
                                      : " Part of it could not be graded. See below, and "
                                        "hand in again or ask your instructor.")},
       {"output_format", "text"},
       {"stdout_visibility", "hidden"},
       {"tests", tests}});
}

}  // namespace scopelings
