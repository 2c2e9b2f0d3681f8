// `grade`: takes a class through the examiner, and writes the results.
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "classroom/moodle.hpp"
#include "classroom/overrides.hpp"
#include "classroom/roster.hpp"
#include "commands/console.hpp"
#include "commands/entry.hpp"
#include "commands/teach.hpp"
#include "present/grade_feedback.hpp"
#include "present/grade_pages.hpp"
#include "present/gradebook.hpp"
#include "system/file_lock.hpp"
#include "system/sandbox.hpp"

namespace scopelings {
namespace {

class Gradebook {
 public:
  Gradebook(const Kit& kit, const Syllabus& syllabus, const Records& records, MoodleSheet* sheet)
      : kit_(kit),
        syllabus_(syllabus),
        records_(records),
        sheet_(sheet),
        overrides_(read_overrides(records, syllabus)) {}

  Grade grade(const Examiner& examiner, const Submission& submission, const std::string& name,
              const fs::path& batch) const {
    Record record = records_.load(name);
    const Marks earlier = record.marks;
    const Work work = collect(kit_, submission, &syllabus_);
    if (!record.takes(batch, own_files(kit_, work))) {
      fmt::print("{} has handed in again since this batch, and that stands.\n",
                 record.student.name);
      return publish(examiner, name, record);
    }
    record.student = records_.students().at(name);
    examiner.grade(work, earlier, [&](const std::vector<Mark>& marks) {
      for (std::size_t index = 0; index < marks.size(); ++index) {
        if (!marks[index].verdict.empty())
          record.marks[syllabus_.items[index].name()] = marks[index];
      }
      records_.store(name, record);
    });
    records_.store_sources(name, kit_, syllabus_, work);
    for (const auto& [item, mark] : earlier) {
      const Mark& now = record.marks[item];
      if (!now.passed() && (mark.passed() || now.share < mark.share))
        fmt::print("{} earned more for {} in an earlier run.\n", record.student.name, item);
    }
    return publish(examiner, name, record);
  }

  // Writes the student's own feedback and page.
  Grade publish(const Examiner& examiner, const std::string& name, const Record& record) const {
    Grade grade{record.student, name};
    grade.student.late |= sheet_ != nullptr && sheet_->says_late(grade.student);
    for (const Item& item : syllabus_.items) {
      const auto mark = record.marks.find(item.name());
      const bool stands =
          mark != record.marks.end() && (mark->second.standard.empty() ||
                                         mark->second.standard == examiner.standard_of(*item.step));
      grade.marks.push_back(stands ? mark->second
                                   : Mark::for_review("the steps or their tests have changed since "
                                                      "this was graded. Grade its batch again"));
      const auto overridden = overrides_.find({name, item.name()});
      if (overridden != overrides_.end()) grade.marks.back().overridden = overridden->second;
    }
    write_if_changed(records_.folder() / "feedback" / (name + ".txt"),
                     feedback_for(kit_, syllabus_, grade));
    write_student_page(kit_, syllabus_, records_, grade);
    for (Mark& mark : grade.marks) std::string().swap(mark.feedback);  // Keeps memory flat.
    return grade;
  }

 private:
  const Kit& kit_;
  const Syllabus& syllabus_;
  const Records& records_;
  const MoodleSheet* sheet_;
  Overrides overrides_;
};

void write_canvas_file(const Syllabus& syllabus, const GradeOptions& options,
                       const std::vector<Grade>& grades) {
  bool any = false;
  for (const Grade& grade : grades) {
    any |= grade.student.from_canvas;
    if (!grade.student.id.starts_with("anon_")) continue;
    fmt::print("An anonymous download has no Canvas user ids, so there is no import file.\n");
    return;
  }
  if (!any) return;
  write_atomically(options.out / "canvas.csv", canvas_csv(syllabus, options.assignment, grades));
  fmt::print("Import into Canvas: {}\n", (options.out / "canvas.csv").string());
}

// Gives what the instructor must look into.
Strings write_moodle_file(const Syllabus& syllabus, const fs::path& file, MoodleSheet& sheet,
                          const std::vector<Grade>& grades) {
  Strings problems;
  const double most = syllabus.most_points();
  for (const Grade& grade : grades) {
    if (grade.problems().empty() &&
        !sheet.fill_in(grade.student, most > 0 ? grade.score(syllabus) / most : 0))
      problems.push_back(grade.student.name + ": Moodle's worksheet has no row for them");
  }
  write_atomically(file, sheet.text());
  fmt::print("Upload to Moodle: {}\n", file.string());
  return problems;
}

void advise_on_names(const std::vector<Submission>& roster) {
  const auto is_garbled = [](const Submission& each) { return !is_utf8(each.student.name); };
  if (std::none_of(roster.begin(), roster.end(), is_garbled)) return;
  fmt::print(
      "Some names are not UTF-8, and show as ?. If they came in a zip from Windows, unpack that "
      "with its code page, and grade the folder. For Korean:\n"
      "  python3 -m zipfile --metadata-encoding cp949 -e CLASS.zip FOLDER\n");
}

}  // namespace

int grade_command(const Builder& builder, const Syllabus& syllabus, const GradeOptions& options) {
  const Kit& kit = builder.kit();
  kit.require_solutions("grading");
  std::unique_ptr<Confinement> confinement = std::make_unique<Unconfined>();
  if (!options.no_sandbox) confinement = std::make_unique<Bubblewrap>(builder.toolchain().folders);
  std::optional<MoodleSheet> sheet;
  if (!options.moodle_sheet.empty()) sheet.emplace(options.moodle_sheet);
  const TemporaryFolder unpacked(fs::temp_directory_path());
  const std::vector<Submission> roster =
      read_roster(kit, options.submissions, unpacked.path(), options.out);

  const FileLock lock(options.out / "results/lock");
  Records records(options.out);
  Strings names;
  for (const Submission& submission : roster) names.push_back(records.enrol(submission.student));
  const Gradebook book(kit, syllabus, records, sheet ? &*sheet : nullptr);
  Examiner examiner(builder, *confinement, syllabus, feedback_wording(kit));
  fmt::print(stderr, "Checking that the solutions pass...\n");
  examiner.prepare();

  std::vector<Grade> grades(roster.size());
  {
    ProgressBar progress("Grading", roster.size(), ProgressBar::is_slow);
    in_parallel(roster.size(), [&](std::size_t index) {
      grades[index] = book.grade(examiner, roster[index], names[index], options.submissions);
      progress.advance();
    });
  }
  for (const auto& [name, student] : records.students()) {
    if (!contains(names, name)) grades.push_back(book.publish(examiner, name, records.load(name)));
  }
  std::stable_sort(grades.begin(), grades.end(), [](const Grade& one, const Grade& other) {
    return std::tie(one.student.name, one.student.id) <
           std::tie(other.student.name, other.student.id);
  });
  write_atomically(options.out / "grades.csv", grades_csv(syllabus, grades));
  write_class_pages(kit, syllabus, records, grades);
  write_canvas_file(syllabus, options, grades);

  Strings problems;
  if (sheet) problems = write_moodle_file(syllabus, options.out / "moodle.csv", *sheet, grades);
  std::size_t to_review = problems.size();
  for (const Grade& grade : grades) {
    to_review += grade.problems().empty() ? 0 : 1;
    for (const std::string& problem : grade.problems())
      problems.push_back(grade.student.name + ": " + problem);
  }
  for (const std::string& problem : problems) fmt::print("Needs review: {}\n", problem);
  advise_on_names(roster);
  const std::size_t kept = grades.size() - roster.size();
  fmt::print(
      "Graded {} submissions{}; {} need your review.\nIn {}: class.html, grades.csv, feedback/, "
      "sources/\n",
      roster.size(), kept > 0 ? fmt::format(", and kept {} from earlier runs", kept) : "",
      to_review, options.out.string());
  return exit_status(to_review == 0);
}

}  // namespace scopelings
