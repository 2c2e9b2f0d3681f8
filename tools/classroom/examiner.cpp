#include "classroom/examiner.hpp"

#include "analysis/diagnosis.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "judge/judge.hpp"

namespace scopelings {
namespace {

// The solution; but for a header, its stand-in, which a student's code may be compiled with.
fs::path reference_for(const Kit& kit, const Step& step) {
  return step.is_header() ? kit.stand_in(step) : kit.solution(step);
}

Locate references_with(const Kit& kit, const Step& step, const fs::path& file) {
  return [&kit, &step, file](const Step& other) {
    return &other == &step ? file : reference_for(kit, other);
  };
}

Steps steps_of(const Kit& kit, const Syllabus& syllabus) {
  Steps chosen;
  for (const std::string& name :
       syllabus.tracks.empty() ? Strings{kit.main_track()} : syllabus.tracks) {
    for (const Step* step : kit.select(name)) chosen.push_back(step);
  }
  Steps steps;
  for (const Step* step : kit.all()) {
    const bool is_chosen = std::count(chosen.begin(), chosen.end(), step) > 0;
    if (is_chosen || (syllabus.production && step->series.empty())) steps.push_back(step);
  }
  return steps;
}

}  // namespace

// One student's files, and the folder where they are built.
struct Examiner::Desk {
  std::map<std::string, SubmittedFile> files;
  Quarantine quarantine;
  Strings passed{};  // The files that have passed so far.

  // Their own header if it passed, else the stand-in.
  std::string header(const Kit& kit, const Step& step) const {
    return contains(passed, step.file) ? *files.at(step.file).content
                                       : read_text(reference_for(kit, step));
  }
};

Examiner::Examiner(const Builder& builder, const Confinement& confinement, const Syllabus& syllabus,
                   Wording wording)
    : builder_(builder), confinement_(confinement), wording_(std::move(wording)) {
  const Kit& kit = builder.kit();
  kit.require_solutions("grading");
  for (const Step* step : steps_of(kit, syllabus)) {
    items_.push_back({step});
    fingerprints_[step] = fingerprint(builder, *step);
  }
  // Hunts come last, since a header's hunt leaves the solution on the student's desk.
  for (std::size_t index = 0; syllabus.hunts && index < fingerprints_.size(); ++index) {
    items_.push_back({items_[index].step, true});
  }
}

void Examiner::prepare() const {
  const Kit& kit = builder_.kit();
  in_parallel(fingerprints_.size(), [&](std::size_t index) {
    const Step& step = *items_[index].step;
    const Verdict verdict = judge(
        builder_, {step, "graded/" + step.id, references_with(kit, step, kit.solution(step))});
    if (verdict.passed()) return;
    throw Error("the solution of step {} does not pass, so no grade could be trusted:\n{}",
                step.label(), wording_.on_answer({verdict}));
  });
}

void Examiner::prepare_thoroughly() const {
  prepare();
  in_parallel(items_.size(), [&](std::size_t index) {
    const auto& [step, hunting] = items_[index];
    if (!hunting) return prepare_diagnosis(builder_, *step);
    hunt_with(builder_, *step, read_text(builder_.kit().solution_folder(*step) / step->test_file()),
              "model_hunts");
  });
}

Mark Examiner::mark_answer(const Step& step, const Desk& desk) const {
  const Kit& kit = builder_.kit();
  const auto place = [&](const Step& owner, const std::string& content) {
    fs::path file = desk.quarantine.folder / "exercises" / owner.id / owner.file;
    write_if_changed(file, content);
    return file;
  };
  const fs::path file = place(step, *desk.files.at(step.file).content);
  const auto header_for = [&](const Step& other) {
    return &other == &step ? file : place(other, desk.header(kit, other));
  };
  const Verdict verdict = judge(builder_, {.step = step,
                                           .name = "graded/" + step.id,
                                           .locate = references_with(kit, step, file),
                                           .quarantine = &desk.quarantine,
                                           .locate_for_stranger = header_for});
  require_verified(verdict);
  const Review review{verdict, diagnose(builder_, verdict)};
  const std::string folder = kit.shown(desk.quarantine.folder) + '/';
  return {name_of(verdict.status), replace_all(wording_.on_answer(review), folder, ""),
          wording_.looks_like(review)};
}

Mark Examiner::mark_hunt(const Step& step, const Desk& desk) const {
  const Hunt hunt = hunt_with(builder_, step, *desk.files.at(step.test_file()).content, "hunts",
                              &desk.quarantine);
  require_verified(hunt.validity);
  return {name_of(hunt.status()), wording_.on_hunt(hunt)};
}

// Such a step is neither a point nor a zero, so it goes to review.
void Examiner::require_verified(const Verdict& verdict) const {
  if (verdict.status == Status::unverified) throw Error("{}", wording_.on_answer({verdict}));
}

Mark Examiner::mark(const Item& item, const Desk& desk, const Marks& earlier) const {
  const Kit& kit = builder_.kit();
  const Step& step = *item.step;
  const SubmittedFile& file = desk.files.at(item.file());
  if (!file.problem.empty()) return {"needs_review", wrap("NEEDS REVIEW: " + file.problem)};
  if (!file.content) return {"not_submitted", "not submitted\n"};
  if (kit.is_starter(step, item.file(), *file.content)) return {"not_started", "not started\n"};

  std::string basis = fingerprints_.at(&step) + *file.content;
  for (const Step* other : kit.all()) {
    if (other->is_header() && step.builds_on(*other)) basis += desk.header(kit, *other);
  }
  basis = digest(basis);
  const auto kept = earlier.find(item.name());
  if (kept != earlier.end() && kept->second.basis == basis) return kept->second;
  Mark mark = item.hunting ? mark_hunt(step, desk) : mark_answer(step, desk);
  mark.basis = basis;
  return mark;
}

Grade Examiner::grade(const Submission& submission, const Marks& earlier,
                      const std::function<void(const Grade&)>& marked) const {
  Grade grade{printable(submission.student), submission.id};
  const auto note_problem = [&](const std::string& problem) {
    if (!problem.empty() && !contains(grade.problems, problem))
      grade.problems.push_back(printable(problem));
  };
  if (!is_utf8(submission.student)) {
    note_problem(
        "the name is not UTF-8. If it came in a zip from Windows, unzip that with its code "
        "page (unzip -O cp949, for Korean), and grade the folder");
  }
  const TemporaryFolder folder(builder_.cache() / "desks");
  fs::permissions(folder.path(), fs::perms::others_exec, fs::perm_options::add);
  Desk desk{{}, {&confinement_, folder.path()}};
  std::string unreadable;
  try {
    desk.files = collect(builder_.kit(), submission);
  } catch (const std::exception& error) {
    unreadable = printable(error.what());
    note_problem(unreadable);
  }
  for (const Item& item : items_) {
    SubmittedFile& file = desk.files[item.file()];
    note_problem(file.problem);
    if (!unreadable.empty()) file.problem = unreadable;
    try {
      grade.marks.push_back(mark(item, desk, earlier));
    } catch (const std::exception& error) {
      if (stop_signal != 0) throw Cancelled{};
      // The message may quote the kit's code, so it is for the instructor alone.
      note_problem(fmt::format("{} could not be graded: {}", item.name(), error.what()));
      grade.marks.push_back({"needs_review", "NEEDS REVIEW: the grader failed on this step.\n"});
    }
    if (grade.marks.back().earns_point()) desk.passed.push_back(item.file());
    marked(grade);
  }
  return grade;
}

}  // namespace scopelings
