// `submit`: zips the student's own files, and grades that zip as `grade` would.
#include "base/error.hpp"
#include "commands/console.hpp"
#include "commands/entry.hpp"
#include "commands/teach.hpp"
#include "present/grade_feedback.hpp"
#include "system/sandbox.hpp"

namespace scopelings {
namespace {

// A hand-out's own; or else the main track, and each other that was begun.
Syllabus syllabus_here(const Kit& kit, const Work& work) {
  if (fs::exists(kit.root() / "syllabus.txt"))
    return read_syllabus(kit, kit.root() / "syllabus.txt");
  Strings tracks{kit.main_track()};
  for (const Step* step : kit.all()) {
    if (is_attempt(kit, {step}, work.at(step->id))) tracks.push_back(step->track);
  }
  return syllabus_of_tracks(kit, tracks, false, false);
}

}  // namespace

int submit_command(const Builder& builder, const fs::path& zip) {
  const Kit& kit = builder.kit();
  if (lowercase(zip.extension()) != ".zip") throw Error("the file's name must end in .zip");
  Submission here;
  for (const fs::path& file : files_below(kit.root() / "exercises")) {
    // An earlier zip is no part of this one.
    if (!is_archive(file)) here.entries.push_back({kit.shown(file), file});
  }
  const Work work = collect(kit, here);
  Syllabus syllabus = syllabus_here(kit, work);
  syllabus.private_folder.clear();
  for (const Item& item : syllabus.items) {
    const std::string& problem = work.at(item.name()).problem;
    const fs::path file = kit.exercise_folder(*item.step) / item.file();
    if (!problem.empty() && !kit.is_starter(*item.step, item.file(), read_if_there(file)))
      throw Error("nothing was written, since {}", problem);
  }
  std::vector<PackedFile> files;
  for (const auto& [path, content] : own_files(kit, work))
    files.push_back({"exercises/" + path, content});
  if (files.empty()) throw Error("there is nothing to hand in: every file is still its starter");
  const TemporaryFolder folder(fs::temp_directory_path());
  const fs::path draft = folder.path() / "work.zip";
  write_zip(draft, files);

  const Unconfined confinement;
  Examiner examiner(builder, confinement, syllabus, feedback_wording(kit));
  Grade grade;
  {
    const ProgressBar progress("Checking what you hand in", 1);
    examiner.prepare();
    grade.marks = examiner.grade(collect(kit, {{}, {{"work.zip", draft}}}), {}, [](const auto&) {});
  }
  write_named_file(zip, read_bytes(draft));
  fmt::print("{}\nWrote {}, which holds:\n",
             render_submission(kit, syllabus, grade, Style::of_output()), zip.string());
  for (const PackedFile& file : files) fmt::print("  {}\n", printable(file.name.native()));
  return exit_status(std::all_of(grade.marks.begin(), grade.marks.end(),
                                 [](const Mark& mark) { return mark.passed(); }));
}

}  // namespace scopelings
