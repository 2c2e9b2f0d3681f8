#include "classroom/examiner.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "classroom/tampering.hpp"

namespace scopelings {
namespace {

// Of the checks that the starter fails, and always less than all.
double share_for(const Baseline& baseline, const Verdict& verdict, const Strings& private_failed) {
  if (verdict.reason) return 0;
  double counted = 0;
  double passed = 0;
  const auto count = [&](const std::string& name, bool has_passed) {
    if (contains(baseline.starter_passes, name)) return;
    ++counted;
    passed += has_passed ? 1 : 0;
  };
  for (const Check& check : verdict.checks) count(check.name, check.passed());
  for (const std::string& name : baseline.private_planned)
    count(name, !contains(private_failed, name));
  return passed / (passed < counted ? counted : counted + 1);
}

bool lacks_a_header(const Reason& reason) {
  return contains(reason.subject, "No such file") || contains(reason.subject, "file not found");
}

Mark for_tampering(const std::string& file, const std::string& sign) {
  return Mark::for_review(fmt::format("{} may reach for the test harness: {}", file, sign));
}

// Work under a name that is only near may not be the file that was meant.
Mark with_name_in_mind(Mark mark, const Item& item, const SubmittedFile& file) {
  if (file.near_name.empty() || mark.needs_review()) return mark;
  const std::string taken = fmt::format("{} was taken for {}", file.near_name, item.file());
  const std::string feedback = mark.feedback;
  if (!mark.passed()) mark = Mark::for_review(taken + ", and does not pass");
  mark.feedback = (mark.passed() ? wrap(taken + '.') : mark.feedback) + feedback;
  return mark;
}

}  // namespace

// The public checks of one step.
struct Examiner::Attempt {
  Verdict verdict{};
  Company company = Company::references;
  std::string sign{};  // Of tampering.
};

Examiner::Examiner(const Builder& builder, const Confinement& confinement, const Syllabus& syllabus,
                   Wording wording)
    : builder_(builder),
      confinement_(confinement),
      syllabus_(syllabus),
      wording_(std::move(wording)) {
  for (const Item& item : syllabus.items) {
    std::string tests =
        read_text(builder.kit().contract_tests(*item.step)) + (syllabus.partial ? "partial" : "");
    for (const fs::path& file : syllabus.private_files(*item.step)) tests += read_text(file);
    standards_[item.step] = digest(tests);
    fingerprints_[item.step] = fingerprint(builder, *item.step) + digest(tests);
    if (!item.hunting) baselines_[item.step];
  }
}

void Examiner::prepare() {
  in_parallel(syllabus_.items.size(), [&](std::size_t index) {
    const Step& step = *syllabus_.items[index].step;
    if (syllabus_.items[index].hunting) return prove_hunt(step);
    baselines_.at(&step) =
        prove(builder_, confinement_, syllabus_, step,
              [&](const Verdict& verdict) { return wording_.on_answer({verdict}); });
  });
}

void Examiner::prove_hunt(const Step& step) const {
  const Work model{{Item{&step, true}.name(),
                    {read_text(builder_.kit().solution_folder(step) / step.test_file())}}};
  const Hunt hunt = Desk(builder_, confinement_, model).try_hunt(step);
  if (hunt.passed()) return;
  throw Error(
      "the model tests do not pass the hunt of step {0}, so no grade could be trusted. Try "
      "./scopelings verify {0}",
      step.label());
}

void Examiner::prepare_image() {
  prepare();
  for (const auto& [step, baseline] : baselines_) {
    keep_baseline(builder_, *step, baseline);
    prepare_diagnosis(builder_, *step);
  }
}

void Examiner::resume_image() {
  for (auto& [step, baseline] : baselines_) baseline = kept_baseline(builder_, *step);
}

// Such a step is neither a point nor a zero, so it goes to review.
void Examiner::require_verified(const Verdict& verdict) const {
  if (verdict.status == Status::unverified) throw Error("{}", wording_.on_answer({verdict}));
}

Examiner::Attempt Examiner::try_answer(const Step& step, const Desk& desk) const {
  const Baseline& baseline = baselines_.at(&step);
  const auto try_in = [&](Company company) {
    Attempt attempt{desk.try_answer(step, company), company};
    const Verdict& verdict = attempt.verdict;
    require_verified(verdict);
    Strings signs = signs_in_code(desk.code_in(step, company), false);
    for (const std::string& sign : signs_in_objects(verdict)) {
      if (!contains(baseline.signs, sign)) signs.push_back(sign);
    }
    if (!signs.empty()) attempt.sign = "it has " + signs.front();
    const bool is_short = verdict.planned != baseline.planned && !baseline.planned.empty();
    if (verdict.reason.cause == Cause::report_forged || (is_short && !verdict.checks.empty()))
      attempt.sign = "the report of its checks was changed";
    return attempt;
  };
  Attempt alone = try_in(Company::references);
  if (alone.verdict.passed() || alone.verdict.status == Status::timed_out ||
      desk.code_in(step, Company::own_steps) == desk.code_in(step, Company::references))
    return alone;
  Attempt together = try_in(Company::own_steps);
  const bool needed_them =
      alone.verdict.status == Status::compile_error && !together.verdict.checks.empty();
  return together.verdict.passed() || needed_them ? together : alone;
}

Mark Examiner::mark_answer(const Item& item, const Attempt& attempt, const Desk& desk) const {
  const Step& step = *item.step;
  const Verdict& verdict = attempt.verdict;
  const Baseline& baseline = baselines_.at(&step);
  if (!attempt.sign.empty()) return for_tampering(step.file, attempt.sign);
  const Review review{verdict, diagnose(builder_, verdict, desk.code_in(step, attempt.company))};
  const std::string feedback = desk.as_student_knows_it(wording_.on_answer(review));
  Mark mark{name_of(verdict.status), feedback, wording_.looks_like(review)};
  if (lacks_a_header(verdict.reason)) {
    mark = Mark::for_review(step.file + " includes a file that was not handed in");
    mark.feedback += feedback;
    return mark;
  }

  Strings failed = baseline.private_planned;
  if (!failed.empty() && (verdict.passed() || (syllabus_.partial && !verdict.reason))) {
    const std::vector<Verdict> hidden = desk.try_privately(step, attempt.company, syllabus_);
    for (const Verdict& each : hidden) require_verified(each);
    if (private_checks_in(hidden, false) == baseline.private_planned) {
      failed = private_checks_in(hidden, true);
    } else if (verdict.passed()) {
      return Mark::for_review(
          step.file +
          " passes the public checks, but the private ones do not build or start with it");
    }
    const std::string count = wording_.on_private(failed.size(), baseline.private_planned.size());
    if (verdict.passed() && !failed.empty()) {
      mark = {name_of(Status::failed), "FAILED  Every public check passes.\n",
              "It fails the private check " + between(failed.front(), ":", "\n") + '.'};
    }
    mark.feedback += count;
  }
  if (syllabus_.partial && !mark.passed()) mark.share = share_for(baseline, verdict, failed);
  return mark;
}

Mark Examiner::mark_hunt(const Step& step, const SubmittedFile& file, const Desk& desk) const {
  std::string code = *file.content;
  for (const auto& [path, content] : file.helpers) code += '\n' + content;
  if (const Strings signs = signs_in_code(code, true); !signs.empty())
    return for_tampering(step.test_file(), "it has " + signs.front());
  const Hunt hunt = desk.try_hunt(step);
  require_verified(hunt.validity);
  if (lacks_a_header(hunt.validity.reason))
    return Mark::for_review(step.test_file() + " includes a file that was not handed in");
  return {name_of(hunt.status()), wording_.on_hunt(hunt)};
}

std::string Examiner::basis_of(const Item& item, const SubmittedFile& file,
                               const Desk& desk) const {
  std::string all = fingerprints_.at(item.step) + *file.content + file.near_name;
  for (const auto& [path, content] : file.helpers) all += path + content;
  return digest(item.hunting ? all : all + desk.code_in(*item.step, Company::own_steps));
}

std::vector<Mark> Examiner::grade(
    const Work& work, const Marks& earlier,
    const std::function<void(const std::vector<Mark>&)>& marked) const {
  const std::vector<Item>& items = syllabus_.items;
  std::vector<Mark> marks(items.size());
  std::vector<std::optional<Attempt>> attempts(items.size());
  Desk desk(builder_, confinement_, work);

  // No verdict, for an answer whose private tests must wait.
  const auto mark_of = [&](const Item& item, std::optional<Attempt>& attempt) -> Mark {
    const SubmittedFile& file = work.at(item.name());
    if (!file.problem.empty()) return Mark::for_review(file.problem);
    if (!file.content) return {"not_submitted", "not submitted\n"};
    if (!is_attempt(builder_.kit(), item, file)) return {"not_started", "not started\n"};
    const std::string basis = basis_of(item, file, desk);
    const auto kept = earlier.find(item.name());
    if (kept != earlier.end() && kept->second.basis == basis) return kept->second;
    if (!item.hunting && !attempt) {
      attempt = try_answer(*item.step, desk);
      if (item.has_private_tests) return {};
    }
    Mark mark = with_name_in_mind(
        item.hunting ? mark_hunt(*item.step, file, desk) : mark_answer(item, *attempt, desk), item,
        file);
    // A time-out may be the machine's doing, so it is tried again.
    if (mark.verdict != name_of(Status::timed_out)) mark.basis = basis;
    mark.standard = standard_of(*item.step);
    return mark;
  };
  // Whatever shows the student their code's output comes first: private tests and hunts put
  // secrets where that code could read them.
  for (const bool is_public : {true, false}) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      const Item& item = items[index];
      Mark& mark = marks[index];
      if (!mark.verdict.empty() || (is_public && item.hunting)) continue;
      try {
        mark = mark_of(item, attempts[index]);
      } catch (const std::exception& error) {
        if (stop_signal != 0) throw Cancelled{};
        // The message may quote the kit's code, so it is for the instructor alone.
        mark = Mark::for_review("the grader failed on this step.");
        mark.problem =
            printable(fmt::format("{} could not be graded: {}", item.name(), error.what()));
      }
      if (is_public && mark.passed() && !item.has_private_tests) desk.note_pass(*item.step);
      marked(marks);
    }
  }
  return marks;
}

}  // namespace scopelings
