// The pages of a hand-out, which must not speak of what it has left out.
#pragma once

#include <functional>

#include "submission/syllabus.hpp"

namespace scopelings {

struct Absent {
  Strings commands;
  Strings parts;  // Steps by their labels, tracks and presets, in small letters.
  std::function<bool(const std::string& link)> file;
};

// Without each sentence, row and line of code that names something absent, and each section that
// is about one.
std::string pruned(const std::string& page, const Absent& absent);
std::string without_folded_answers(std::string page);

std::string assignment_readme(const Kit& kit, const Syllabus& syllabus, bool with_solutions);

}  // namespace scopelings
