// Verdicts as text for a terminal of 80 columns, or for a file.
#pragma once

#include "analysis/hunt.hpp"

namespace scopelings {

enum class Tone { good, bad, notice, strong, faint };

struct Style {
  // In colour if standard output is a terminal and NO_COLOR is not set.
  static Style of_output();

  bool coloured = false;
  bool names_logs = true;  // Off for text that is read on another machine.

  std::string operator()(Tone tone, const std::string& text) const;
  // Green if it passed, faint if it is not started, else red.
  std::string operator()(Status status, const std::string& text) const;
};

// "Step 3 of 8: idempotent stop      exercises/03_idempotent_stop/stop.cpp"
std::string render_heading(const Kit& kit, const Step& step, const std::string& file, Style style);
// What happened in one check: its replay, the cause, the learner's line.
std::string render_check(const Check& check);
// What happened; then what to do about it, which can take longer to find; and both together.
std::string render_outcome(const Kit& kit, const Verdict& verdict, Style style);
std::string render_advice(const Kit& kit, const Verdict& verdict, Style style);
std::string render_verdict(const Kit& kit, const Verdict& verdict, Style style);
std::string render_mutant(const MutantResult& result, Style style);
std::string render_hunt(const Kit& kit, const Hunt& hunt, Style style);
// A line for each check, saying whether it passes. `marked` gets an arrow.
std::string render_checks(const Verdict& verdict, Style style, const Check* marked = nullptr);

}  // namespace scopelings
