// The rounds of `predict`: a step's mutants, with right answers among them.
#pragma once

#include "analysis/mutants.hpp"

namespace scopelings {

struct QuizRound {
  Mutant mutant;          // For a right answer, the one whose part of the file is shown.
  fs::path right_answer;  // Empty for a mutant.
};

// A few, each short enough for a screen. The same `seed` gives the same order.
std::vector<QuizRound> questions_for(const Kit& kit, const Step& step, std::size_t seed);

struct Round {
  std::string fragment;  // Without the comments, which describe the right code.
  Verdict verdict;       // With just the checks to choose from: a few plain examples.
  bool is_fair;          // A right answer passed, or one of the choices fails for a mutant.
};

// The `turn` moves the right choice around.
Round prepare_round(const Builder& builder, const QuizRound& question, std::size_t turn);

}  // namespace scopelings
