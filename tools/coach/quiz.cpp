#include "coach/quiz.hpp"

#include <algorithm>

#include "judge/judge.hpp"

namespace scopelings {
namespace {

constexpr std::size_t most_mutants = 4;
constexpr std::size_t most_choices = 3;
constexpr std::size_t most_lines = 15;  // What 24 rows have room for, with the question.

// Comments describe the right code.
Strings without_comments(const Strings& lines) {
  Strings code;
  for (const std::string& line : lines) {
    if (!trim(line).empty() && !trim(line).starts_with("//"))
      code.push_back(line.substr(0, line.find("  // ")));
  }
  return code;
}

// Empty if it is too long to show.
Strings whole_of(const std::string& code) {
  Strings lines =
      without_comments(split(between(code, "namespace lifespan {\n", "}  // namespace l"), '\n'));
  return lines.size() <= most_lines ? lines : Strings{};
}

// `side` is + for after the diff, and - for before.
Strings part_changed_by(const std::string& diff, char side) {
  Strings lines;
  for (const std::string& line : split(diff.substr(diff.find("\n@@") + 1), '\n')) {
    if (line.starts_with("@@")) lines.emplace_back("...");
    if (line.starts_with(side) || line.starts_with(' ')) lines.push_back(line.substr(1));
  }
  lines.emplace_back("...");
  return without_comments(lines);
}

std::string fragment_of(const std::string& code, const std::string& diff, char side) {
  const Strings whole = whole_of(code);
  return printable(join(whole.empty() ? part_changed_by(diff, side) : whole, "\n"));
}

// Neighbours among the plain examples, which a person could try by hand. If any of those fails, one
// of the neighbours does.
Verdict with_few_checks(Verdict verdict, std::size_t turn) {
  std::vector<Check>& checks = verdict.checks;
  if (!std::ranges::all_of(checks, &Check::is_sweep))
    std::erase_if(checks, [](const Check& check) { return check.is_sweep(); });
  if (checks.size() <= most_choices) return verdict;
  const std::size_t failing = std::ranges::find_if_not(checks, &Check::passed) - checks.begin();
  const std::size_t anchor = failing < checks.size() ? failing : turn % checks.size();
  const std::size_t first =
      std::min(anchor - std::min(anchor, turn % most_choices), checks.size() - most_choices);
  checks.resize(first + most_choices);
  checks.erase(checks.begin(), checks.begin() + static_cast<long>(first));
  return verdict;
}

}  // namespace

std::vector<QuizRound> questions_for(const Kit& kit, const Step& step, std::size_t seed) {
  std::vector<Mutant> mutants = mutants_of(kit, step);
  if (!mutants.empty())
    std::rotate(mutants.begin(), mutants.begin() + static_cast<long>(seed / 5 % mutants.size()),
                mutants.end());
  const auto rank = [](const Mutant& mutant) {
    const std::size_t lines = std::max(part_changed_by(mutant.diff, '+').size(),
                                       part_changed_by(mutant.diff, '-').size());
    return std::pair(lines > most_lines, !mutant.featured());
  };
  std::stable_sort(mutants.begin(), mutants.end(),
                   [&](const Mutant& one, const Mutant& other) { return rank(one) < rank(other); });
  if (mutants.size() > most_mutants) mutants.resize(most_mutants);
  std::vector<QuizRound> questions;
  questions.reserve(mutants.size() + 1);
  for (const Mutant& mutant : mutants) questions.push_back({mutant, {}});
  if (mutants.empty()) return questions;
  const bool takes_alternative =
      seed / 5 % 2 == 1 && !whole_of(as_text(read_if_there(kit.alternative(step)))).empty();
  questions.insert(questions.begin() + static_cast<long>(std::min(seed % 5, questions.size())),
                   {mutants[seed % mutants.size()],
                    takes_alternative ? kit.alternative(step) : kit.solution(step)});
  return questions;
}

Round prepare_round(const Builder& builder, const QuizRound& question, std::size_t turn) {
  const auto& [mutant, right_answer] = question;
  if (right_answer.empty()) {
    const MutantResult result = try_mutant(builder, mutant);
    const Verdict verdict = with_few_checks(result.verdict, turn);
    return {fragment_of(result.code, mutant.diff, '+'), verdict,
            result.caught() && verdict.checks_passed() < verdict.checks.size()};
  }
  const Step& step = *mutant.step;
  const Verdict verdict = judge(
      builder, {step, "predict/" + step.id, solutions_with(builder.kit(), step, right_answer)});
  return {fragment_of(read_text(right_answer), mutant.diff, '-'), with_few_checks(verdict, turn),
          verdict.passed()};
}

}  // namespace scopelings
