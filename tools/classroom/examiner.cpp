#include "classroom/examiner.hpp"

#include "analysis/diagnosis.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "present/render.hpp"

namespace scopelings {
namespace {

constexpr Style plain{.names_logs = false};

// The solution; but for a header, its stand-in, which a student's code may be compiled with.
fs::path reference_for(const Kit& kit, const Step& step) {
  return kit.solution_folder(step) / (step.is_header() ? "stand_in" : "") / step.file;
}

Trial trial_among_references(const Kit& kit, const Step& step, const fs::path& file) {
  Trial trial = assemble(kit, step, "graded/" + step.id, [&](const Step& other) {
    return &other == &step ? file : reference_for(kit, other);
  });
  for (std::vector<Part>* parts : {&trial.parts, &trial.spares}) {
    for (Part& part : *parts) {
      if (part.step != &step && part.step->is_header()) part.source.file.replace_extension(".cpp");
    }
  }
  return trial;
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

Examiner::Examiner(const Builder& builder, const Confinement& confinement, Syllabus syllabus)
    : builder_(builder), confinement_(confinement) {
  const Kit& kit = builder.kit();
  kit.require_solutions("grading");
  for (const Step* step : syllabus.all_tracks ? kit.all() : kit.track(main_track)) {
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
    const Verdict verdict =
        judge(builder_, trial_among_references(kit, step, kit.solution_folder(step) / step.file));
    if (verdict.passed()) return;
    throw Error("the solution of step {} does not pass, so no grade could be trusted:\n{}",
                step.number, render_verdict(kit, verdict, {}));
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
    write_atomically(file, content);
    return file;
  };
  Trial trial = trial_among_references(kit, step, place(step, *desk.files.at(step.file).content));
  trial.quarantine = &desk.quarantine;
  // What is compiled from the student's code: their file, or the tests that include it.
  Source& theirs = step.is_header() ? trial.driver : trial.parts.back().source;
  theirs.quarantine = &desk.quarantine;
  theirs.headers.clear();
  for (const Part& part : trial.parts) {
    if (!part.step->is_header()) continue;
    theirs.headers.push_back(part.step == &step ? part.source.file
                                                : place(*part.step, desk.header(kit, *part.step)));
  }
  Verdict verdict = judge(builder_, trial);
  diagnose(builder_, verdict);
  const std::string folder = kit.shown(desk.quarantine.folder) + '/';
  return {name_of(verdict.status), replace_all(render_verdict(kit, verdict, plain), folder, ""),
          verdict.looks_like};
}

// The student's tests are compiled with solution headers, so none of what they or the compiler
// print may go into the feedback.
Mark Examiner::mark_hunt(const Step& step, const Desk& desk) const {
  const Hunt hunt = hunt_with(builder_, step, *desk.files.at(step.test_file()).content, "hunts",
                              &desk.quarantine);
  const Verdict& validity = hunt.validity;
  if (validity.status == Status::compile_error) {
    return {"compile_error", "COMPILE ERROR  The tests do not build with the solution.\n"};
  }
  std::string feedback =
      fmt::format("{}  {} of {} mutants caught. {} of {} tests are valid.\n",
                  hunt.passed() ? "PASSED" : "FAILED", hunt.caught(), hunt.mutants.size(),
                  validity.checks_passed(), validity.checks.size());
  for (const MutantResult& result : hunt.mutants) {
    if (!result.caught()) feedback += wrap("Hint for a survivor: " + result.mutant.hunt_hint, 2);
  }
  return {hunt.passed() ? "passed" : "failed", feedback};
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
