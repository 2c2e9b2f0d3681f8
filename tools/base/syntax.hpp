// Just enough of C++'s syntax to change a program by rule, and to find a beginner's slips.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scopelings {

// Tokens first to last, both included.
struct Span {
  std::size_t first;
  std::size_t last;
};

class Syntax {
 public:
  // `code` must outlive this.
  explicit Syntax(std::string_view code);

  std::size_t size() const { return tokens_.size(); }
  // Empty past either end. Comments and preprocessor lines have no tokens.
  std::string_view operator[](std::size_t index) const;
  bool is_name(std::size_t index) const;
  bool has(std::string_view token) const;
  std::size_t offset(std::size_t index) const { return tokens_[index].data() - code_.data(); }
  std::size_t line_of(std::size_t index) const;
  std::string_view text(Span span) const;
  // The first `token` in the span that is inside no bracket of the span; or one past the span.
  std::size_t find(std::string_view token, Span span) const;
  // The bracket that closes this one.
  std::size_t closer(std::size_t opener) const;

  // The line of the last brace that is opened and never closed; or 0.
  std::size_t line_of_unclosed_brace() const;

  // For a line in a lambda that captures by reference: the parameter of the function around it
  // that the line uses. Empty unless there is just one.
  std::string captured_parameter_at(std::size_t line) const;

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

  std::string_view code_;
  std::vector<std::string_view> tokens_;
};

}  // namespace scopelings
