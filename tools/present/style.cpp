#include "present/style.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cctype>
#include <cstdlib>

namespace scopelings {

Style Style::of_output() {
  const char* const no_colour = std::getenv("NO_COLOR");
  return {isatty(STDOUT_FILENO) == 1 && (no_colour == nullptr || *no_colour == '\0')};
}

std::string Style::operator()(Tone tone, const std::string& text) const {
  constexpr std::array codes{"32", "1;31", "33", "1", "2"};
  if (!coloured) return text;
  // Line by line, so that text which is cut short leaves no colour switched on.
  Strings lines = split(text, '\n');
  for (std::string& line : lines) {
    line = fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(tone)), line);
  }
  return join(lines, "\n") + (text.ends_with('\n') ? "\n" : "");
}

std::string Style::operator()(Status status, const std::string& text) const {
  if (status == Status::not_started) return (*this)(Tone::faint, text);
  if (status == Status::unverified) return (*this)(Tone::notice, text);
  return (*this)(status == Status::passed ? Tone::good : Tone::bad, text);
}

std::string Style::link(const fs::path& file, const std::string& text) const {
  if (!coloured) return text;
  std::string address;
  for (const unsigned char c : file.native()) {
    const bool is_plain =
        c < 0x80 && (std::isalnum(c) != 0 || c == '/' || c == '.' || c == '_' || c == '-');
    address += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return fmt::format("\x1b]8;;file://{}\x1b\\{}\x1b]8;;\x1b\\", address, text);
}

std::string bar(std::size_t done, std::size_t total, std::size_t width) {
  const std::size_t filled = total == 0 ? width : width * done / total;
  return '[' + std::string(filled, '#') + std::string(width - filled, '-') + ']';
}

std::string plain_words(std::string_view test_name) {
  test_name.remove_prefix(test_name.find('.') + 1);
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  std::string words;
  char previous = ' ';
  for (const char c : test_name) {
    if ((c >= 'A' && c <= 'Z') || (is_digit(c) && !is_digit(previous))) words += ' ';
    words += c == '_' ? ' ' : c;
    previous = c;
  }
  return lowercase(join(words_of(words), " "));
}

}  // namespace scopelings
