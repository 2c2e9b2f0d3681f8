// Lays out the text of a message.
#pragma once

#include <string>
#include <string_view>

namespace scopelings {

// Folds prose at 78 columns. A line that starts with a space is code, and stays as it is.
std::string wrap(std::string_view text, std::size_t margin = 0);
std::string indent(std::string_view text, std::size_t margin);
// At most `most` lines, none endless, and a last line saying how many were left out.
std::string excerpt(std::string_view text, std::size_t most);
// "1 row", "2 rows". A `plural` that is left out ends in s.
std::string counted(std::size_t count, const std::string& singular, const std::string& plural = "");

}  // namespace scopelings
