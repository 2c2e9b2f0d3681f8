#include "base/text.hpp"

#include <fmt/format.h>
#include <regex.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <cwchar>
#include <cwctype>
#include <numeric>

#include "base/guard.hpp"

namespace scopelings {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (c == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

Strings split(std::string_view text, char separator) {
  Strings pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

void append(Strings& to, const Strings& more) { to.insert(to.end(), more.begin(), more.end()); }

Strings words_of(std::string_view text) {
  Strings words = split(replace_all(text, "\n", " "), ' ');
  std::erase(words, "");
  return words;
}

std::string join(const Strings& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first));
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return text;
}

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string lowercase(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find(from, done)) != std::string::npos;) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  return result.append(text, done);
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool contains(const Strings& list, std::string_view item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

std::string between(std::string_view text, std::string_view open, std::string_view close) {
  const std::size_t at = text.find(open);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + open.size());
  return std::string(text.substr(0, text.find(close)));
}

std::vector<char*> c_strings(Strings& strings) {
  std::vector<char*> pointers;
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

bool is_utf8(const std::string& bytes) {
  const std::string text = replace_all(bytes, {"\0", 1}, " ");
  return std::mbstowcs(nullptr, text.c_str(), 0) != static_cast<std::size_t>(-1);
}

std::string printable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    wchar_t character = 0;
    std::mbstate_t state{};
    std::size_t size = std::mbrtowc(&character, bytes.data(), bytes.size(), &state);
    if (size == 0 || size > bytes.size()) {
      size = 1;
      character = 0;
    }
    const bool shown = character == '\n' || character == '\t' || std::iswprint(character) != 0;
    text += shown ? bytes.substr(0, size) : "?";
    bytes.remove_prefix(size);
  }
  return text;
}

std::string wrap(std::string_view text, std::size_t margin) {
  Strings lines;
  for (const std::string& paragraph : split(text, '\n')) {
    lines.emplace_back();
    if (paragraph.starts_with(' ')) {
      lines.back() = paragraph;
      continue;
    }
    for (const std::string& word : words_of(paragraph)) {
      if (lines.back().empty()) {
        lines.back() = word;
      } else if (margin + lines.back().size() + 1 + word.size() > 78) {
        lines.push_back(word);
      } else {
        lines.back() += ' ' + word;
      }
    }
  }
  return indent(join(lines, "\n"), margin);
}

std::string indent(std::string_view text, std::size_t margin) {
  std::string result;
  for (const std::string& line : split(text, '\n')) {
    result += std::string(line.empty() ? 0 : margin, ' ') + line + '\n';
  }
  return result;
}

std::string counted(std::size_t count, const std::string& singular, const std::string& plural) {
  return fmt::format("{} {}", count,
                     count == 1       ? singular
                     : plural.empty() ? singular + 's'
                                      : plural);
}

std::string excerpt(std::string_view text, std::size_t most) {
  constexpr std::size_t widest = 300;
  Strings lines = split(text, '\n');
  if (const std::size_t count = lines.size(); count > most) {
    lines.resize(most);
    lines.push_back("... and " + counted(count - most, "more line"));
  }
  for (std::string& line : lines) {
    if (line.size() > widest) line = line.substr(0, widest) + "...";
  }
  return printable(join(lines, "\n"));
}

std::string plain_words(std::string_view test_name) {
  test_name.remove_prefix(test_name.find('.') + 1);
  std::string words;
  char previous = ' ';
  for (const char c : test_name) {
    if (is_upper(c) || (is_digit(c) && !is_digit(previous))) words += ' ';
    words += c == '_' ? ' ' : c;
    previous = c;
  }
  return lowercase(join(words_of(words), " "));
}

std::string closest(std::string_view typed, const Strings& candidates) {
  std::string best;
  std::size_t least = std::max<std::size_t>(2, typed.size() / 3) + 1;
  for (const std::string& candidate : candidates) {
    const bool is_part = typed.size() > 2 && contains(candidate, typed);
    const std::size_t distance = is_part ? 1 : edit_distance(typed, candidate);
    if (distance >= least || distance >= typed.size()) continue;
    least = distance;
    best = candidate;
  }
  return best;
}

Strings match(const char* pattern, const std::string& text) {
  regex_t compiled;
  regcomp(&compiled, pattern, REG_EXTENDED);
  const ScopeExit release([&] { regfree(&compiled); });
  std::array<regmatch_t, 8> groups{};
  const bool matched = regexec(&compiled, text.c_str(), groups.size(), groups.data(), 0) == 0;
  Strings texts;
  for (const regmatch_t& group : groups) {
    if (matched)
      texts.push_back(group.rm_so < 0 ? "" : text.substr(group.rm_so, group.rm_eo - group.rm_so));
  }
  return texts;
}

wchar_t first_character(std::string_view text) {
  wchar_t character = 0;
  std::mbstate_t state{};
  return std::mbrtowc(&character, text.data(), text.size(), &state) <= text.size() ? character : 0;
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if ((text[at] & 0xC0) != 0x80) width += std::abs(wcwidth(first_character(text.substr(at))));
  }
  return width;
}

std::string columns_of(std::string_view text, std::size_t first, std::size_t count) {
  std::string part;
  for (std::size_t at = 0, column = 0, end = 0; at < text.size(); at = end) {
    for (end = at + 1; end < text.size() && (text[end] & 0xC0) == 0x80;) ++end;
    const std::size_t width = width_of(text.substr(at, end - at));
    if (column >= first && column + width <= first + count) part += text.substr(at, end - at);
    if (column < first && column + width > first) part += ' ';
    column += width;
  }
  return part;
}

int number_in(std::string_view text) {
  int number = -1;
  const char* const end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : -1;
}

// MurmurHash64A. The seed is libstdc++'s, whose std::hash made the digests in older results.
std::string digest(std::string_view content) {
  constexpr std::uint64_t factor = 0xc6a4a7935bd1e995;
  const auto* const bytes = reinterpret_cast<const unsigned char*>(content.data());
  const std::size_t size = content.size();
  std::uint64_t hash = 0xc70f6907 ^ (size * factor);
  for (std::size_t start = 0; start < size; start += 8) {
    const bool is_whole = size - start >= 8;
    std::uint64_t word = 0;
    for (std::size_t at = is_whole ? start + 8 : size; at > start;) word = word << 8 | bytes[--at];
    if (is_whole) {
      word *= factor;
      word = (word ^ word >> 47) * factor;
    }
    hash = (hash ^ word) * factor;
  }
  hash = (hash ^ hash >> 47) * factor;
  return fmt::format("{:016x}", hash ^ hash >> 47);
}

}  // namespace scopelings
