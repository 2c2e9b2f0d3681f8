#include "present/grade_feedback.hpp"

#include <fmt/format.h>

#include "present/reasons.hpp"
#include "present/render.hpp"
#include "present/slips.hpp"

namespace scopelings {
namespace {

// The student's tests are compiled with solution headers, so none of what they or the compiler
// print may go into the feedback.
std::string feedback_on(const Hunt& hunt) {
  const Verdict& validity = hunt.validity;
  if (validity.status == Status::compile_error) {
    return "COMPILE ERROR  The tests do not build with the solution.\n";
  }
  std::string feedback =
      fmt::format("{}  {} of {} mutants caught. {} of {} tests are valid.\n",
                  hunt.passed() ? "PASSED" : "FAILED", hunt.caught(), hunt.mutants.size(),
                  validity.checks_passed(), validity.checks.size());
  for (const MutantResult& result : hunt.mutants) {
    if (!result.caught()) feedback += wrap("Hint for a survivor: " + result.mutant.hunt_hint, 2);
  }
  return feedback;
}

// Alike for all who made it, so it names no line.
std::string mistake_in(const Review& review) {
  const Verdict& verdict = review.verdict;
  const Reason& reason = verdict.reason;
  if (reason.cause == Cause::error_in_answer) {
    const std::string advice = advice_for(reason);
    return "It does not compile. " +
           (advice.empty() ? excerpt(between(reason.subject, "error: ", "\n"), 1) : advice);
  }
  if (reason.cause == Cause::unclosed_brace)
    return "It does not compile. A closing brace is missing.";
  if (reason)
    return (verdict.status == Status::compile_error ? "It does not compile. " : "") +
           sentence_for(reason, *verdict.step);
  const Check* const failure = verdict.first_failure();
  const std::string mistake = looks_like(review);
  return mistake.empty() && failure != nullptr
             ? "It fails the check \"" + plain_words(failure->name) + "\"."
             : mistake;
}

}  // namespace

Wording feedback_wording(const Kit& kit) {
  return {
      [&kit](const Review& review) { return render_review(kit, review, {.names_logs = false}); },
      mistake_in, feedback_on,
      [](std::size_t failed, std::size_t total) {
        return fmt::format("{} of {} private checks failed.\n", failed, total);
      }};
}

std::string feedback_for(const Kit& kit, const Syllabus& syllabus, const Grade& grade) {
  std::string text = fmt::format(
      "{}: {} of {}{}\n", grade.student.name, shown_points(grade.score(syllabus)),
      shown_points(syllabus.most_points()),
      grade.problems().empty() ? "" : " so far. Part of it needs your instructor's review.");
  for (std::size_t index = 0; index < syllabus.items.size(); ++index) {
    const Item& item = syllabus.items[index];
    const Mark& mark = grade.marks[index];
    const std::string points = shown_points(mark.points(item)) + " of " + shown_points(item.points);
    text += fmt::format("\nStep {}: {}    {}\n", item.step->label(), item.step->title,
                        kit.shown(kit.exercise_folder(*item.step) / item.file()));
    if (mark.overridden) {
      text += wrap("Your instructor gave this " + points + ": " + mark.overridden->reason);
    } else if (!mark.needs_review() && (item.points != 1 || syllabus.partial)) {
      text += "Points: " + points + '\n';
    }
    text += mark.feedback;
  }
  return text;
}

std::string render_submission(const Kit& kit, const Syllabus& syllabus, const Grade& grade,
                              Style style) {
  std::string text;
  Strings with_private;
  bool may_rise = false;
  for (std::size_t index = 0; index < syllabus.items.size(); ++index) {
    const Item& item = syllabus.items[index];
    const Mark& mark = grade.marks[index];
    text += fmt::format("  {:28} {} {} of {}\n", item.name(),
                        style(mark.passed() ? Tone::good : Tone::bad,
                              fmt::format("{:14}", replace_all(mark.verdict, "_", " "))),
                        shown_points(mark.points(item)), shown_points(item.points)) +
            wrap(mark.problem, 6);
    may_rise |=
        !mark.passed() && !mark.basis.empty() && !item.step->uses.empty() && !kit.has_solutions();
    if (item.has_private_tests) with_private.push_back(item.label());
  }
  text += fmt::format("\nYour score on the public checks: {} of {}\n",
                      shown_points(grade.score(syllabus)), shown_points(syllabus.most_points()));
  if (may_rise)
    text += wrap(
        "Here a step stands on your own earlier steps. Your instructor grades it on right ones, so "
        "one that fails only because of those will earn its points.");
  if (with_private.empty()) return text;
  return text + style(Tone::notice, wrap("Private tests may lower that. They are for step " +
                                         join(with_private, ", ") + '.'));
}

}  // namespace scopelings
