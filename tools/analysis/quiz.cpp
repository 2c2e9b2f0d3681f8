#include "analysis/quiz.hpp"

#include <algorithm>

#include "judge/judge.hpp"

namespace scopelings {
namespace {

// Empty if it is too long to show.
Strings whole_of(const std::string& code) {
  constexpr std::size_t longest = 32;
  Strings lines = split(between(code, "namespace lifespan {\n", "}  // namespace l"), '\n');
  return lines.size() <= longest ? lines : Strings{};
}

// Of a long file, only the part that the diff is about. `side` is + for after it, and - for before.
std::string fragment_of(const std::string& code, const std::string& diff, char side) {
  Strings lines = whole_of(code);
  if (lines.empty()) {
    for (const std::string& line : split(diff.substr(diff.find("\n@@") + 1), '\n')) {
      if (line.starts_with("@@")) lines.emplace_back("...");
      if (line.starts_with(side) || line.starts_with(' ')) lines.push_back(line.substr(1));
    }
    lines.emplace_back("...");
  }
  std::string fragment;
  for (const std::string& line : lines) {
    if (trim(line).starts_with("//") || (fragment.empty() && line.empty())) continue;
    fragment += line.substr(0, line.find("  // ")) + '\n';
  }
  return printable(fragment);
}

}  // namespace

std::vector<Question> questions_for(const Kit& kit, const Step& step, std::size_t seed) {
  const std::vector<Mutant> mutants = mutants_of(kit, step);
  std::vector<Question> questions;
  for (const bool featured : {true, false}) {
    for (const Mutant& mutant : mutants) {
      if (mutant.featured() == featured) questions.push_back({mutant, {}});
    }
  }
  if (mutants.empty()) return questions;
  const auto mix_in = [&](const fs::path& file, std::size_t place) {
    questions.insert(questions.begin() + static_cast<long>(std::min(place, questions.size())),
                     {mutants[seed % mutants.size()], file});
  };
  mix_in(kit.solution(step), seed % 5);
  if (!whole_of(as_text(read_if_there(kit.alternative(step)))).empty()) {
    mix_in(kit.alternative(step), 2 + seed / 5 % mutants.size());
  }
  return questions;
}

Round prepare_round(const Builder& builder, const Question& question) {
  const auto& [mutant, right_answer] = question;
  if (right_answer.empty()) {
    const MutantResult result = try_mutant(builder, mutant);
    return {fragment_of(result.code, mutant.diff, '+'), result.verdict, result.caught()};
  }
  const Step& step = *mutant.step;
  const Verdict verdict = judge(
      builder, {step, "predict/" + step.id, solutions_with(builder.kit(), step, right_answer)});
  return {fragment_of(read_text(right_answer), mutant.diff, '-'), verdict, verdict.passed()};
}

}  // namespace scopelings
