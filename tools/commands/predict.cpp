#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "analysis/mutants.hpp"
#include "base/error.hpp"
#include "commands/console.hpp"
#include "commands/entry.hpp"
#include "commands/lab.hpp"
#include "present/render.hpp"

namespace scopelings {
namespace {

// The wrong code, without the comments that describe the right code. Of a long file, only the
// part around the change.
std::string fragment_of(const Mutant& mutant, const std::string& patched) {
  constexpr std::size_t longest_whole = 32;
  Strings lines = split(between(patched, "namespace lifespan {\n", "}  // namespace l"), '\n');
  if (lines.empty() || lines.size() > longest_whole) {
    lines.clear();
    for (const std::string& line : split(mutant.diff.substr(mutant.diff.find("\n@@") + 1), '\n')) {
      if (line.starts_with("@@")) lines.emplace_back("...");
      if (line.starts_with('+') || line.starts_with(' ')) lines.push_back(line.substr(1));
    }
    lines.emplace_back("...");
  }
  std::erase_if(lines, [](const std::string& line) { return trim(line).starts_with("//"); });
  const std::string code = join(lines, "\n");
  return indent(printable(code.substr(std::min(code.find_first_not_of('\n'), code.size()))), 4);
}

// The index of a check. Nothing if the learner wants to stop.
std::optional<std::size_t> ask_for_check(std::size_t count) {
  while (true) {
    const std::string answer =
        ask(fmt::format("Your prediction (1 to {}, or q to stop):", count)).value_or("q");
    if (lowercase(answer) == "q") return std::nullopt;
    char* end = nullptr;
    const std::size_t number = std::strtoul(answer.c_str(), &end, 10);
    if (*end == '\0' && number >= 1 && number <= count) return number - 1;
    if (isatty(STDIN_FILENO) != 1)
      throw Error("\"{}\" is not a number from 1 to {}", answer, count);
  }
}

void print_outcome(const MutantResult& result, std::size_t predicted, Style style) {
  const std::vector<Check>& checks = result.verdict.checks;
  fmt::print("\nWhat happened:\n{}", render_checks(result.verdict, style, &checks.at(predicted)));
  const bool right = !checks.at(predicted).passed();
  const Check& shown = right ? checks[predicted] : *result.verdict.first_failure();
  fmt::print("\n{}\n{}\n{}{}",
             right ? style(Tone::good, "Right: that check exposes it.")
                   : style(Tone::notice, wrap("That check still passes, so it proves nothing "
                                              "here. This one fails: " +
                                              plain_words(shown.name))),
             indent(render_check(shown, *result.mutant.step), 4),
             wrap("The mistake: " + result.mutant.mistake), wrap(result.mutant.why));
}

}  // namespace

int predict_command(const Builder& builder, const Step& step) {
  builder.kit().require_solutions("predicting");
  const Style style = Style::of_output();
  const Verdict solution = check_solution(builder, step);
  if (!solution.passed()) {
    throw Error("the solution of step {} does not pass:\n{}", step.label(),
                render_outcome(builder.kit(), solution, {}));
  }
  std::vector<Mutant> mutants = mutants_of(builder.kit(), step);
  std::stable_partition(mutants.begin(), mutants.end(),
                        [](const Mutant& m) { return m.featured(); });

  std::size_t rounds = 0;
  std::size_t right = 0;
  for (const Mutant& mutant : mutants) {
    if (rounds > 0 && isatty(STDIN_FILENO) != 1 && (std::cin >> std::ws).eof()) break;
    const MutantResult result = try_mutant(builder, mutant);
    if (!result.caught()) continue;
    fmt::print("{}\n\n{}\nWhich observation would expose it?\n",
               style(Tone::strong, fmt::format("Step {}, mutant {} of {}: this code is wrong.",
                                               step.label(), rounds + 1, mutants.size())),
               fragment_of(mutant, result.code));
    for (std::size_t index = 0; index < result.verdict.checks.size(); ++index) {
      fmt::print("  {:2}. {}\n", index + 1, plain_words(result.verdict.checks[index].name));
    }
    const std::optional<std::size_t> predicted = ask_for_check(result.verdict.checks.size());
    if (!predicted) break;
    print_outcome(result, *predicted, style);
    ++rounds;
    right += result.verdict.checks[*predicted].passed() ? 0 : 1;
    if (isatty(STDIN_FILENO) == 1 && ask("\nEnter for another, or q to stop:").value_or("q") == "q")
      break;
    fmt::print("\n");
  }
  fmt::print("{} of {} predictions right\n", right, rounds);
  return all_passed;
}

}  // namespace scopelings
