// The pages of a hand-out, which must not speak of what it has left out. Their authors mark what
// depends on something:
//
//   <!-- if CONDITION --> ... <!-- end -->    a section, of any length
//   <!-- line if CONDITION -->                the line that it is on, such as a table's row
//   <!-- page if CONDITION -->                the whole page
#pragma once

#include <functional>

#include "submission/syllabus.hpp"

namespace scopelings {

// `text` is what the marker is about.
using Holds = std::function<bool(const std::string& condition, const std::string& text)>;
using IsThere = std::function<bool(const std::string& link)>;

// Empty if the page has none.
std::string page_condition(std::string page);
// Without the markers, and without each section or line whose condition does not hold.
std::string with_chosen_sections(const std::string& page, const Holds& holds);
// A dead link keeps its words.
std::string without_dead_links(const std::string& text, const IsThere& is_there);
std::string without_folded_answers(std::string page);

std::string assignment_readme(const Kit& kit, const Syllabus& syllabus, bool with_solutions);

}  // namespace scopelings
