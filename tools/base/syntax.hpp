// C++ code as tokens, with its brackets paired.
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
  // `words` has spaces between them.
  bool is_one_of(std::size_t index, const char* words) const;
  // Whether it is an opening bracket, of any kind.
  bool opens(std::size_t index) const;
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

 private:
  std::string_view code_;
  std::vector<std::string_view> tokens_;
};

}  // namespace scopelings
