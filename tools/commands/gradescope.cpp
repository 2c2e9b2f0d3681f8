// `gradescope` writes the bundle, and `autograde` is what runs in it.
#include <condition_variable>
#include <thread>

#include "base/error.hpp"
#include "classroom/kit_copy.hpp"
#include "commands/entry.hpp"
#include "commands/teach.hpp"
#include "present/grade_feedback.hpp"
#include "present/gradebook.hpp"
#include "system/sandbox.hpp"

namespace scopelings {
namespace {

// Cancels all work at that time, unless it is destroyed first.
std::jthread deadline_after(std::chrono::milliseconds patience) {
  return std::jthread([patience](const std::stop_token& finished) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, finished, patience, [] { return false; });
    work_abandoned = !finished.stop_requested();
  });
}

}  // namespace

int gradescope_command(const Kit& kit, const fs::path& zip, const Syllabus& syllabus, int timeout) {
  kit.require_solutions("an autograder");
  if (lowercase(zip.extension()) != ".zip") throw Error("the bundle's name must end in .zip");
  KitCopy copy(kit);
  copy.leave_out("docs tests/tools tests/given");
  std::vector<PackedFile> files = std::move(copy.files);
  for (PackedFile& file : files) file.name = "kit" / file.name;
  for (const char* script : {"setup.sh", "run_autograder"})
    files.push_back({script, read_text(kit.root() / "tools/gradescope" / script), true});
  files.push_back({"options", fmt::format("--syllabus=syllabus.txt\n--timeout={}\n", timeout)});
  files.push_back({"syllabus.txt", text_of(syllabus, "private")});
  for (const Item& item : syllabus.items) {
    for (const fs::path& file : item.hunting ? Paths{} : syllabus.private_files(*item.step))
      files.push_back(
          {"private" / file.lexically_relative(syllabus.private_folder), read_bytes(file)});
  }
  write_zip(zip, files);
  copy.name_strays();
  fmt::print("Wrote {}. Upload it as the assignment's autograder.\n", zip.string());
  return all_passed;
}

int autograde_command(const Builder& builder, const fs::path& folder, const Syllabus& syllabus,
                      int timeout) {
  const UnprivilegedUser confinement;
  Examiner examiner(builder, confinement, syllabus, feedback_wording(builder.kit()));
  if (folder.empty()) {
    examiner.prepare_image();
    return all_passed;
  }
  // At its own time-out the service gives 0, whatever has been written.
  const std::jthread deadline = deadline_after(std::chrono::milliseconds(800L * timeout));
  examiner.resume_image();
  Grade grade;
  const auto write_results = [&](const std::vector<Mark>& marks) {
    grade.marks = marks;
    write_atomically(folder / "results/results.json", gradescope_results(syllabus, grade));
  };
  write_results(std::vector<Mark>(syllabus.items.size()));
  try {
    examiner.grade(collect(builder.kit(), {{}, {{"submission", folder / "submission"}}}, &syllabus),
                   {}, write_results);
  } catch (const Cancelled&) {
    if (stop_signal != 0) throw;
    fmt::print("Needs review: the time ran out\n");
  }
  for (const std::string& problem : grade.problems()) fmt::print("Needs review: {}\n", problem);
  return all_passed;
}

}  // namespace scopelings
