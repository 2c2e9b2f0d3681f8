// Text as characters, where the rest of base/ sees bytes.
#pragma once

#include <string>
#include <string_view>

namespace scopelings {

bool is_utf8(const std::string& bytes);
// By its byte order mark.
bool is_utf16(std::string_view bytes);
// Safe to show anywhere: control characters and bytes that are not UTF-8 become '?'.
std::string printable(std::string_view bytes);

// 0 if it is not UTF-8.
wchar_t first_character(std::string_view text);
// On a terminal, where a character may be two columns wide, or none.
std::size_t width_of(std::string_view text);
std::string columns_of(std::string_view text, std::size_t first, std::size_t count);

}  // namespace scopelings
