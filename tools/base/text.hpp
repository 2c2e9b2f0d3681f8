// Strings: cutting, joining and searching. It brings the three headers that most of its users need.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/digest.hpp"
#include "base/prose.hpp"
#include "base/unicode.hpp"

namespace scopelings {

using Strings = std::vector<std::string>;

// A separator at the very end adds no empty piece.
Strings split(std::string_view text, char separator);
void append(Strings& to, const Strings& more);
Strings words_of(std::string_view text);
std::string join(const Strings& pieces, std::string_view separator);
std::string trim(std::string_view text);
std::string without_spaces(std::string text);
std::string lowercase(std::string text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
bool contains(std::string_view text, std::string_view part);
bool contains(const Strings& list, std::string_view item);
// What stands after the first `open` and before the next `close`; empty if there is no `open`.
std::string between(std::string_view text, std::string_view open, std::string_view close);
// As exec wants them: pointers into `strings`, and a null one last.
std::vector<char*> c_strings(Strings& strings);

// The text of each group of a POSIX extended regular expression, or nothing if it does not match.
Strings match(const char* pattern, const std::string& text);

// -1 unless all of `text` is a number.
int number_in(std::string_view text);

}  // namespace scopelings
