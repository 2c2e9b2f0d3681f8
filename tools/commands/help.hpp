// What the coach can tell a learner or do for them. Commands and watch mode share it.
#pragma once

#include <optional>

#include "present/render.hpp"

namespace scopelings {

// What is known of a step. An empty field has not been checked since its files last changed.
struct Standing {
  const Step* step;
  std::optional<Verdict> answer{};
  std::optional<Hunt> hunt{};
  bool cause_sought = false;  // For the answer's failure.
};
using Standings = std::vector<Standing>;

// Neither of these throws an Error: a fault in the kit is shown as that step's result, and the
// other steps go on.
Verdict standing_answer(const Builder& builder, const Step& step);
// The hunt, without building anything if the learner has not touched the test file.
Hunt standing_hunt(const Builder& builder, const Step& step);

// "worksheet [####----] 3 of 8 passed    hunts 1 of 8"
std::string render_score(const Kit& kit, const Standings& standings, const std::string& track);
std::string render_list(const Kit& kit, const Standings& standings, Style style);
std::string render_debrief(const Kit& kit, const Step& step);

// Every hint so far and one more, which it remembers.
Strings hints_and_one_more(const Kit& kit, const Step& step, Style style);
// Puts back the starter of `file`, after saving the learner's. Returns what it did.
std::string reset_file(const Kit& kit, const Step& step, const std::string& file);

}  // namespace scopelings
