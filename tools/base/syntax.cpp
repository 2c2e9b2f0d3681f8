#include "base/syntax.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace scopelings {
namespace {

bool is_word_letter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0;
}

bool is_one_of(std::string_view token, const char* words) {
  return contains(words_of(words), token);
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

bool opens(std::string_view token) { return token == "(" || token == "[" || token == "{"; }

}  // namespace

Syntax::Syntax(std::string_view code) : code_(code) {
  while (!code.empty()) {
    const std::string_view next = code.substr(0, length_of_next(code));
    code.remove_prefix(next.size());
    if (contains(" \t\r\n#", next.substr(0, 1)) || next.starts_with("//") || next.starts_with("/*"))
      continue;
    tokens_.push_back(next);
  }
  read_block(Block::declarations, 0, size());
}

std::string_view Syntax::operator[](std::size_t index) const {
  return index < size() ? tokens_[index] : "";
}

bool Syntax::is_name(std::size_t index) const {
  return index < size() && is_word_letter(tokens_[index][0]) &&
         !is_one_of(tokens_[index],
                    "return throw else case co_return co_yield new delete operator");
}

bool Syntax::has(std::string_view token) const {
  return std::find(tokens_.begin(), tokens_.end(), token) != tokens_.end();
}

bool Syntax::has_static_variable() const {
  for (std::size_t index = 0; index < size(); ++index) {
    if (tokens_[index] != "static" && tokens_[index] != "thread_local") continue;
    const Span rest{index, size() - 1};
    const std::size_t end = std::min({find("=", rest), find("{", rest), find(";", rest)});
    // Brackets make it a function, unless it is a statement.
    const auto starts_here = [&](Span statement) { return statement.first == index; };
    if (find("constexpr", rest) > end &&
        (find("(", rest) > end || std::any_of(statements.begin(), statements.end(), starts_here)))
      return true;
  }
  return false;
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
    if (opens(tokens_[index])) index = closer(index);
  }
  return span.last + 1;
}

std::size_t Syntax::closer(std::size_t opener) const {
  int depth = 0;
  for (std::size_t index = opener; index < size(); ++index) {
    const std::string_view token = tokens_[index];
    depth += opens(token) ? 1 : token == ")" || token == "]" || token == "}" ? -1 : 0;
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

// `start` is where the statement or declaration with this brace begins.
Syntax::Block Syntax::kind_of_block(std::size_t start, std::size_t brace) const {
  if (brace == start) return Block::statements;
  const auto has = [&](const char* token) { return find(token, {start, brace - 1}) < brace; };
  if (has("namespace") || (*this)[start] == "extern") return Block::declarations;
  if (has("enum")) return Block::initialiser;
  if ((has("class") || has("struct")) && !has("(")) return Block::members;
  if (is_one_of(tokens_[brace - 1], ") ] } : & else try do const noexcept mutable override final"))
    return Block::statements;
  for (std::size_t index = brace - 1; index > start && !opens(tokens_[index]); --index) {
    if (tokens_[index] == "->" && is_one_of(tokens_[index - 1], ") const noexcept mutable"))
      return Block::statements;
  }
  return Block::initialiser;
}

bool Syntax::is_data_member(Span span) const {
  if (is_one_of(tokens_[span.first],
                "using friend static template typedef enum struct class static_assert"))
    return false;
  const std::size_t end = std::min({find("=", span), find("{", span), span.last});
  return is_name(end - 1) && !is_one_of(tokens_[end - 1], "const noexcept override final");
}

void Syntax::read_block(Block block, std::size_t first, std::size_t end) {
  std::vector<Span> data;
  std::size_t start = first;
  int depth = 0;  // Of round and square brackets.
  for (std::size_t index = first; index < end; ++index) {
    const std::string_view token = tokens_[index];
    depth += token == "(" || token == "[" ? 1 : token == ")" || token == "]" ? -1 : 0;
    if (token == "{") {
      const Block inner = kind_of_block(start, index);
      const bool in_expression =
          depth > 0 ||
          (index > start && (*this)[index - 1] != "else" && block == Block::statements &&
           std::min(find("=", {start, index - 1}), find("return", {start, index - 1})) < index);
      const std::size_t close = closer(index);
      read_block(inner, index + 1, close);
      index = close;
      if (!in_expression && inner != Block::initialiser) start = index + 1;
    } else if (token == ":" && is_one_of((*this)[index - 1], "public private protected")) {
      start = index + 1;
    } else if (token == ";" && depth == 0) {
      const Span span{start, index};
      if (block == Block::statements && index > start) statements.push_back(span);
      if (block == Block::members && index > start + 1 && is_data_member(span))
        data.push_back(span);
      has_global_variable |= block == Block::declarations && index > start + 1 &&
                             is_data_member(span) && tokens_[start] != "namespace" &&
                             find("constexpr", span) > index;
      start = index + 1;
    }
  }
  if (!data.empty()) members.push_back(data);
}

std::string Syntax::captured_parameter_at(std::size_t line) const {
  const Syntax& self = *this;
  std::vector<std::string_view> used;
  std::size_t lambda = 0;
  for (std::size_t index = 0; index < size(); ++index) {
    const std::size_t at = line_of(index);
    if (at > line) break;
    if (at == line) used.push_back(self[index]);
    const bool opens_lambda = self[index] == "[" && self[index + 1] == "&";
    if (opens_lambda && (lambda == 0 || closer(find("{", {lambda, size() - 1})) < index))
      lambda = index;
  }
  std::size_t start = lambda;
  while (start > 0 && !(self[start] == "{" && closer(start) > lambda)) --start;
  while (start > 0 && self[start - 1] != ";" && self[start - 1] != "}" && self[start - 1] != "{")
    --start;
  const std::size_t open = find("(", {start, lambda});
  std::vector<std::string_view> found;
  for (std::size_t index = open + 2; open < lambda && index < closer(open); ++index) {
    const bool is_parameter = is_name(index) && self[index - 1] != "&" &&
                              (self[index + 1] == "," || self[index + 1] == ")");
    if (is_parameter && std::count(used.begin(), used.end(), self[index]) > 0)
      found.push_back(self[index]);
  }
  return found.size() == 1 ? std::string(found.front()) : "";
}

}  // namespace scopelings
