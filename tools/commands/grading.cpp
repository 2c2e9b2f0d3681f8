// `grade` and `autograde`: take submissions through the examiner, and write the results.
#include <set>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "classroom/records.hpp"
#include "classroom/roster.hpp"
#include "commands/console.hpp"
#include "commands/entry.hpp"
#include "commands/teach.hpp"
#include "present/feedback.hpp"
#include "present/gradebook.hpp"
#include "present/json_reports.hpp"
#include "present/pages.hpp"
#include "system/sandbox.hpp"

namespace scopelings {
namespace {

// A name for each student's files that is safe, and differs from the others in any letter case.
Strings file_names_for(const std::vector<Submission>& roster) {
  constexpr std::size_t longest = 120;
  std::set<std::string> taken;
  Strings names;
  for (const Submission& submission : roster) {
    const std::string whole =
        submission.student + (submission.id.empty() ? "" : '_' + submission.id);
    std::string name = printable(whole.substr(0, longest));
    for (char& c : name) c = contains("/\\:*?\"<>|\t\n", {&c, 1}) ? '_' : c;
    if (name != whole || !taken.insert(lowercase(name)).second) {
      name += fmt::format("_{:.8}", digest(submission.student + '/' + submission.id));
    }
    names.push_back(name);
  }
  return names;
}

Grade grade_and_record(const Kit& kit, const Examiner& examiner, const Submission& submission,
                       const fs::path& out, const std::string& name) {
  const fs::path record = out / "results" / (name + ".json");
  Marks marks = load_marks(record);
  Grade grade = examiner.grade(submission, marks, [&](const Grade& so_far) {
    marks[examiner.items()[so_far.marks.size() - 1].name()] = so_far.marks.back();
    store_marks(record, marks);
  });
  write_if_changed(out / "feedback" / (name + ".txt"), feedback_for(kit, examiner.items(), grade));
  for (Mark& mark : grade.marks) std::string().swap(mark.feedback);  // Keeps memory flat.
  return grade;
}

void write_canvas_file(const GradeOptions& options, const std::vector<Submission>& roster,
                       const std::vector<Grade>& grades) {
  std::vector<Grade> importable;
  bool anonymous = false;
  for (std::size_t index = 0; index < roster.size(); ++index) {
    if (!roster[index].from_canvas) continue;
    anonymous |= roster[index].id.starts_with("anon_");
    importable.push_back(grades[index]);
  }
  if (anonymous) {
    fmt::print("An anonymous download has no Canvas user ids, so there is no import file.\n");
  } else if (!importable.empty()) {
    write_atomically(options.out / "canvas.csv", canvas_csv(options.assignment, importable));
    fmt::print("Import into Canvas: {}\n", (options.out / "canvas.csv").string());
  }
}

}  // namespace

int grade_command(const Builder& builder, const GradeOptions& options) {
  const Kit& kit = builder.kit();
  kit.require_solutions("grading");
  std::unique_ptr<Confinement> confinement = std::make_unique<Unconfined>();
  if (!options.no_sandbox) confinement = std::make_unique<Bubblewrap>(builder.toolchain().folders);
  const Examiner examiner(builder, *confinement, options.syllabus, feedback_wording(kit));
  const TemporaryFolder unpacked(fs::temp_directory_path());
  const std::vector<Submission> roster =
      read_roster(kit, options.submissions, unpacked.path(), options.out);
  const FileLock lock(options.out / "results/lock");
  fmt::print(stderr, "Checking that the solutions pass...\n");
  examiner.prepare();

  const Strings names = file_names_for(roster);
  std::vector<Grade> grades(roster.size());
  {
    ProgressBar progress("Grading", roster.size());
    in_parallel(roster.size(), [&](std::size_t index) {
      grades[index] = grade_and_record(kit, examiner, roster[index], options.out, names[index]);
      progress.advance();
    });
  }
  write_atomically(options.out / "grades.csv", grades_csv(examiner.items(), grades));
  write_atomically(options.out / "class.html", class_page(kit, examiner.items(), grades));

  std::size_t to_review = 0;
  for (const Grade& grade : grades) {
    to_review += grade.problems.empty() ? 0 : 1;
    for (const std::string& problem : grade.problems) {
      fmt::print("Needs review: {}: {}\n", grade.student, problem);
    }
  }
  fmt::print(
      "Graded {} submissions; {} need your review.\nIn {}: grades.csv, class.html, feedback/\n",
      grades.size(), to_review, options.out.string());
  write_canvas_file(options, roster, grades);
  return exit_status(to_review == 0);
}

int autograde_command(const Builder& builder, const fs::path& folder, const Syllabus& syllabus) {
  const UnprivilegedUser confinement;
  const Examiner examiner(builder, confinement, syllabus, feedback_wording(builder.kit()));
  if (folder.empty()) {
    examiner.prepare_thoroughly();
    return all_passed;
  }
  const auto write_results = [&](const Grade& grade) {
    write_atomically(folder / "results/results.json", gradescope_results(examiner.items(), grade));
  };
  write_results({});
  const Submission submission{"", "", false, {{"submission", folder / "submission"}}};
  for (const std::string& problem : examiner.grade(submission, {}, write_results).problems) {
    fmt::print("Needs review: {}\n", problem);
  }
  return all_passed;
}

}  // namespace scopelings
