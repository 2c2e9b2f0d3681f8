// A file's tokens, and the statements and data members that they make.
#pragma once

#include "base/syntax.hpp"

namespace scopelings {

class Outline : public Syntax {
 public:
  // `code` must outlive this.
  explicit Outline(std::string_view code) : Syntax(code) {
    read_block(Block::declarations, 0, size());
  }

  // Or a thread_local one. A constexpr one remembers nothing, and does not count.
  bool has_static_variable() const;

  bool has_global_variable = false;
  std::vector<Span> statements;            // In function bodies, each with its semicolon.
  std::vector<std::vector<Span>> members;  // The data members of each class.

 private:
  enum class Block { declarations, members, statements, initialiser };

  void read_block(Block block, std::size_t first, std::size_t end);
  Block kind_of_block(std::size_t start, std::size_t brace) const;
  bool is_data_member(Span span) const;
};

}  // namespace scopelings
