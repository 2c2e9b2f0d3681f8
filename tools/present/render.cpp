#include "present/render.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace scopelings {
namespace {

std::string banner(Status status, Style style) {
  std::string words = words_for(status);
  if (status != Status::not_started) {
    for (char& c : words) c = static_cast<char>(std::toupper(c));
  }
  return style(status, words);
}

std::string render_cause(const Kit& kit, const Verdict& verdict, Style style) {
  std::string text = wrap(verdict.cause, 2);
  if (!verdict.quote.empty()) text += '\n' + indent(verdict.quote, 4);
  if (style.names_logs && !verdict.log.empty()) {
    text += '\n' + style(Tone::faint, "  The whole log: " + kit.shown(verdict.log)) + '\n';
  }
  return text;
}

std::string render_failure(const Kit& kit, const Verdict& verdict, Style style) {
  const Check* const check = verdict.first_failure();
  std::string text = banner(verdict.status, style);
  if (check != nullptr) {
    text += fmt::format("  {}\n{}", plain_words(check->name), indent(render_check(*check), 4));
  } else {
    text += '\n';
  }
  text += render_cause(kit, verdict, style);
  if (check == nullptr) return text;
  return text +
         fmt::format("\n{} of {} checks pass\n", verdict.checks_passed(), verdict.checks.size());
}

}  // namespace

Style Style::of_output() {
  const char* const no_colour = std::getenv("NO_COLOR");
  return {isatty(STDOUT_FILENO) == 1 && (no_colour == nullptr || *no_colour == '\0')};
}

std::string Style::operator()(Tone tone, const std::string& text) const {
  constexpr std::array codes{"32", "1;31", "33", "1", "2"};
  if (!coloured) return text;
  // Line by line, so that text which is cut short leaves no colour switched on.
  Strings lines = split(text, '\n');
  for (std::string& line : lines)
    line = fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(tone)), line);
  return join(lines, "\n") + (text.ends_with('\n') ? "\n" : "");
}

std::string Style::operator()(Status status, const std::string& text) const {
  if (status == Status::not_started) return (*this)(Tone::faint, text);
  return (*this)(status == Status::passed ? Tone::good : Tone::bad, text);
}

std::string render_heading(const Kit& kit, const Step& step, const std::string& file, Style style) {
  const std::string title = fmt::format("Step {} of {}: {}", step.number,
                                        kit.track(step.track).back()->number, step.title);
  const std::string path = kit.shown(kit.exercise_folder(step) / file);
  return style(Tone::strong, title) + (title.size() + path.size() > 75 ? "\n" : "    ") + path +
         '\n';
}

std::string render_check(const Check& check) {
  std::string text = indent(check.story, 0) + wrap(check.cause, 4);
  if (!check.place.empty()) text += indent("at " + check.place, check.cause.empty() ? 0 : 4);
  if (!check.output.empty()) text += "It printed:\n" + indent(check.output, 2);
  return text;
}

std::string render_outcome(const Kit& kit, const Verdict& verdict, Style style) {
  const Step& step = *verdict.step;
  std::string text;
  if (verdict.passed()) {
    text = fmt::format("{}  all {} checks pass\n", banner(verdict.status, style),
                       verdict.checks.size());
    for (const Check& check : verdict.checks) {
      if (check.output.empty()) continue;
      text += fmt::format("  In \"{}\" it printed:\n{}", plain_words(check.name),
                          indent(check.output, 4));
      break;
    }
  } else if (verdict.status == Status::not_started) {
    text = fmt::format("{}  Read {},\n             then fill in the TODO in {}.\n",
                       banner(verdict.status, style), kit.shown(kit.page(step)), step.file);
  } else {
    text = render_failure(kit, verdict, style);
  }
  return text;
}

std::string render_advice(const Kit& kit, const Verdict& verdict, Style style) {
  std::string text;
  if (const Step* const earlier = verdict.blocked_by) {
    text = style(Tone::notice,
                 wrap(fmt::format("This step builds on step {} ({}), which does not pass yet. "
                                  "Mend that earlier step first: {}",
                                  earlier->number, earlier->title,
                                  kit.shown(kit.exercise_folder(*earlier) / earlier->file))));
  } else if (!verdict.looks_like.empty()) {
    text = style(Tone::notice, wrap("This looks like: " + verdict.looks_like)) +
           wrap(verdict.looks_like_why);
  } else if (verdict.status == Status::failed && verdict.first_failure() != nullptr) {
    text = wrap("The idea of this step: " + verdict.step->why);
  }
  if (!text.empty()) text.insert(0, "\n");
  if (verdict.warnings.empty()) return text;
  const char* const heading = verdict.passed() ? "The compiler warns (this costs nothing):"
                                               : "The compiler warns, which may be the clue:";
  return text + '\n' + style(Tone::notice, heading) + '\n' + indent(verdict.warnings, 2);
}

std::string render_verdict(const Kit& kit, const Verdict& verdict, Style style) {
  return render_outcome(kit, verdict, style) + render_advice(kit, verdict, style);
}

std::string render_checks(const Verdict& verdict, Style style, const Check* marked) {
  std::string text;
  for (const Check& check : verdict.checks) {
    text += fmt::format("{} {}  {}\n", &check == marked ? "you >" : "     ",
                        style(check.status, check.passed() ? "passes" : "FAILS "),
                        plain_words(check.name));
  }
  return text;
}

std::string render_mutant(const MutantResult& result, Style style) {
  const std::string fate = style(result.caught() ? Tone::good : Tone::bad, words_for(result.fate));
  const std::string name = printable(result.mutant.name);
  if (!result.caught()) return fmt::format("  {}  {}\n{}", fate, name, wrap(result.reason, 6));
  const std::string test = plain_words(result.mutant.caught_by);
  const bool fits = std::max<std::size_t>(name.size(), 26) + test.size() <= 68;
  return fmt::format("  {}  {:26}{}{}\n", fate, name, fits ? " " : '\n' + std::string(14, ' '),
                     style(Tone::faint, test));
}

std::string render_hunt(const Kit& kit, const Hunt& hunt, Style style) {
  const Verdict& validity = hunt.validity;
  std::string text;
  if (!validity.cause.empty()) {
    text = banner(validity.status, style) + '\n' + render_cause(kit, validity, style);
  } else {
    for (const Check& check : validity.checks) {
      if (check.passed()) continue;
      text += fmt::format("{}  {}\n  It fails on correct code, so it earns nothing.\n{}\n",
                          style(Tone::bad, "INVALID"), check.name, indent(render_check(check), 4));
    }
    for (const MutantResult& result : hunt.mutants) {
      const Check* const catcher = result.verdict.first_detection();
      if (result.caught()) {
        text +=
            fmt::format("{}    {}\n{}", style(Tone::good, "caught"), result.mutant.name,
                        wrap("by " + (catcher != nullptr ? catcher->name : "the compiler"), 10));
      } else {
        text += fmt::format("{}  {}\n{}", style(Tone::bad, "SURVIVED"), result.mutant.name,
                            wrap(result.reason, 10) + wrap("Hint: " + result.mutant.hunt_hint, 10));
      }
    }
  }
  text += fmt::format("\n{} of {} mutants caught\n", hunt.caught(), hunt.mutants.size());
  if (validity.cause.empty() && hunt.caught() < hunt.mutants.size()) {
    text += fmt::format("Stuck? ./scopelings hunt {} --diff shows what each survivor changes.\n",
                        hunt.step->number);
  }
  return text;
}

}  // namespace scopelings
