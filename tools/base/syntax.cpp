#include "base/syntax.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace scopelings {
namespace {

bool is_word_letter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0;
}

std::size_t length_through(std::string_view code, std::string_view end, std::size_t from) {
  const std::size_t at = code.find(end, from);
  return at == std::string_view::npos ? code.size() : at + end.size();
}

// Of the token, comment or preprocessor line that `code` starts with.
std::size_t length_of_next(std::string_view code) {
  if (code.starts_with("//") || code.starts_with('#')) return length_through(code, "\n", 0);
  if (code.starts_with("/*")) return length_through(code, "*/", 2);
  if (code.starts_with("R\"")) return length_through(code, ')' + between(code, "\"", "(") + '"', 2);
  std::size_t length = 1;
  if (code[0] == '"' || code[0] == '\'') {
    while (length < code.size() && code[length] != code[0]) length += code[length] == '\\' ? 2 : 1;
    return std::min(length + 1, code.size());
  }
  if (is_word_letter(code[0])) {
    const bool is_number = code[0] >= '0' && code[0] <= '9';
    while (length < code.size() &&
           (is_word_letter(code[length]) || (is_number && code[length] == '\'')))
      ++length;
    return length;
  }
  for (const std::string_view sign : {"...", "::", "->", "&&", "==", "!=", "<=", ">="}) {
    if (code.starts_with(sign)) return sign.size();
  }
  return 1;
}

}  // namespace

Syntax::Syntax(std::string_view code) : code_(code) {
  while (!code.empty()) {
    const std::string_view next = code.substr(0, length_of_next(code));
    code.remove_prefix(next.size());
    if (contains(" \t\r\n#", next.substr(0, 1)) || next.starts_with("//") || next.starts_with("/*"))
      continue;
    tokens_.push_back(next);
  }
}

std::string_view Syntax::operator[](std::size_t index) const {
  return index < size() ? tokens_[index] : "";
}

bool Syntax::is_name(std::size_t index) const {
  return index < size() && is_word_letter(tokens_[index][0]) &&
         !is_one_of(index, "return throw else case co_return co_yield new delete operator");
}

bool Syntax::is_one_of(std::size_t index, const char* words) const {
  return contains(words_of(words), (*this)[index]);
}

bool Syntax::opens(std::size_t index) const {
  const std::string_view token = (*this)[index];
  return token == "(" || token == "[" || token == "{";
}

bool Syntax::has(std::string_view token) const {
  return std::find(tokens_.begin(), tokens_.end(), token) != tokens_.end();
}

std::size_t Syntax::line_of(std::size_t index) const {
  return std::count(code_.begin(), code_.begin() + offset(index), '\n') + 1;
}

std::string_view Syntax::text(Span span) const {
  return code_.substr(offset(span.first),
                      offset(span.last) + tokens_[span.last].size() - offset(span.first));
}

std::size_t Syntax::find(std::string_view token, Span span) const {
  for (std::size_t index = span.first; index <= span.last && index < size(); ++index) {
    if (tokens_[index] == token) return index;
    if (opens(index)) index = closer(index);
  }
  return span.last + 1;
}

std::size_t Syntax::closer(std::size_t opener) const {
  int depth = 0;
  for (std::size_t index = opener; index < size(); ++index) {
    const std::string_view token = tokens_[index];
    depth += opens(index) ? 1 : token == ")" || token == "]" || token == "}" ? -1 : 0;
    if (depth == 0) return index;
  }
  return size() - 1;
}

std::size_t Syntax::line_of_unclosed_brace() const {
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < size(); ++index) {
    if (tokens_[index] == "{") open.push_back(index);
    if (tokens_[index] == "}" && !open.empty()) open.pop_back();
  }
  return open.empty() ? 0 : line_of(open.back());
}

}  // namespace scopelings
