#include "analysis/trace.hpp"

#include "analysis/answers.hpp"
#include "base/error.hpp"
#include "commands/console.hpp"
#include "commands/entry.hpp"
#include "commands/learn.hpp"
#include "present/pages.hpp"
#include "present/render.hpp"
#include "present/trace_text.hpp"

namespace scopelings {
namespace {

std::string letters_of(const std::string& text) {
  std::string letters = lowercase(text);
  std::erase_if(letters, [](char c) { return contains(" _-", {&c, 1}); });
  return letters;
}

// By its number, its name, its words, or a part that only it has.
const Check& check_called(const Verdict& verdict, const std::string& name) {
  const std::vector<Check>& checks = verdict.checks;
  const int number = number_in(name);
  if (number >= 1 && number <= static_cast<int>(checks.size())) return checks[number - 1];
  const Check* found = nullptr;
  std::size_t matches = 0;
  std::string list;
  for (const Check& check : checks) {
    if (check.is_named(name) || plain_words(check.name) == name) return check;
    list += fmt::format("\n  {:2}. {}", &check - checks.data() + 1, plain_words(check.name));
    if (!contains(letters_of(check.name), letters_of(name))) continue;
    found = &check;
    ++matches;
  }
  if (matches == 1) return *found;
  throw Error("\"{}\" names {} of this step's checks. Give a number:{}", name,
              matches == 0 ? "none" : "several", list);
}

}  // namespace

int trace_command(const Builder& builder, const Step& step, const std::string& check_name,
                  const fs::path& page) {
  const Kit& kit = builder.kit();
  const Style style = Style::of_output();
  const Verdict verdict = [&] {
    const ProgressBar progress("Checking", 1);
    return grade_answer(builder, step);
  }();
  fmt::print("{}\n", render_heading(kit, step, step.file, style));
  if (verdict.checks.empty() || verdict.status == Status::unverified) {
    fmt::print("{}\nThere is nothing to trace yet.\n", render_outcome(kit, verdict, style));
    return exit_status(verdict.status);
  }
  const Check& check =
      check_name.empty() ? *check_to_trace(verdict) : check_called(verdict, check_name);
  const Trace trace = trace_answer(builder, verdict, check);
  fmt::print("{}", render_trace(trace, step, style));
  if (!page.empty()) {
    write_named_file(page, trace_page(kit, trace, step));
    fmt::print("\nWrote {}\n", page.string());
  }
  return all_passed;
}

}  // namespace scopelings
