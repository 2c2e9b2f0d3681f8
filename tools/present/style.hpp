#pragma once

#include "judge/verdict.hpp"

namespace scopelings {

enum class Tone { good, bad, notice, strong, faint };

struct Style {
  // In colour if standard output is a terminal and NO_COLOR is not set.
  static Style of_output();

  bool coloured = false;
  bool names_logs = true;  // Off for text that is read on another machine.

  std::string operator()(Tone tone, const std::string& text) const;
  // A terminal opens `file` at a click on the text.
  std::string link(const fs::path& file, const std::string& text) const;
  // Green if it passed, red if it is wrong.
  std::string operator()(Status status, const std::string& text) const;
};

// "[######------]"
std::string bar(std::size_t done, std::size_t total, std::size_t width);

// "Stop.ASecondStopChangesNothing" becomes "a second stop changes nothing".
std::string plain_words(std::string_view test_name);

}  // namespace scopelings
