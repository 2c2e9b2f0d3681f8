#include "analysis/outline.hpp"

#include <algorithm>

namespace scopelings {

bool Outline::has_static_variable() const {
  for (std::size_t index = 0; index < size(); ++index) {
    if ((*this)[index] != "static" && (*this)[index] != "thread_local") continue;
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

// `start` is where the statement or declaration with this brace begins.
Outline::Block Outline::kind_of_block(std::size_t start, std::size_t brace) const {
  if (brace == start) return Block::statements;
  const auto has = [&](const char* token) { return find(token, {start, brace - 1}) < brace; };
  if (has("namespace") || (*this)[start] == "extern") return Block::declarations;
  if (has("enum")) return Block::initialiser;
  if ((has("class") || has("struct")) && !has("(")) return Block::members;
  if (is_one_of(brace - 1, ") ] } : & else try do const noexcept mutable override final"))
    return Block::statements;
  for (std::size_t index = brace - 1; index > start && !opens(index); --index) {
    if ((*this)[index] == "->" && is_one_of(index - 1, ") const noexcept mutable"))
      return Block::statements;
  }
  return Block::initialiser;
}

bool Outline::is_data_member(Span span) const {
  if (is_one_of(span.first, "using friend static template typedef enum struct class static_assert"))
    return false;
  const std::size_t end = std::min({find("=", span), find("{", span), span.last});
  return is_name(end - 1) && !is_one_of(end - 1, "const noexcept override final");
}

void Outline::read_block(Block block, std::size_t first, std::size_t end) {
  std::vector<Span> data;
  std::size_t start = first;
  int depth = 0;  // Of round and square brackets.
  for (std::size_t index = first; index < end; ++index) {
    const std::string_view token = (*this)[index];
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
    } else if (token == ":" && is_one_of(index - 1, "public private protected")) {
      start = index + 1;
    } else if (token == ";" && depth == 0) {
      const Span span{start, index};
      if (block == Block::statements && index > start) statements.push_back(span);
      if (block == Block::members && index > start + 1 && is_data_member(span))
        data.push_back(span);
      has_global_variable |= block == Block::declarations && index > start + 1 &&
                             is_data_member(span) && (*this)[start] != "namespace" &&
                             find("constexpr", span) > index;
      start = index + 1;
    }
  }
  if (!data.empty()) members.push_back(data);
}

}  // namespace scopelings
