// Fits text to the terminal.
#pragma once

#include <string>

namespace scopelings {

bool fits(const std::string& text);

// As much of `text` as the terminal has room for beside `others`. If it is cut, `more` ends it.
std::string cut_to_fit(const std::string& text, const std::string& others, const std::string& more);

// The same, but it keeps the part around the first line that has `mark`.
std::string scroll_to_fit(const std::string& text, const std::string& others,
                          const std::string& mark);

}  // namespace scopelings
