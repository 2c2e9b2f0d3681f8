#include "analysis/remarks.hpp"

#include <algorithm>

#include "base/syntax.hpp"
#include "base/text.hpp"

namespace scopelings {
namespace {

// A member of any other type may be what forbids the copy.
bool is_plain(const Syntax& code, Span member) {
  const std::size_t name =
      std::min({code.find("=", member), code.find("{", member), member.last}) - 1;
  if (code[name - 1] == "*" || code[name - 1] == "&") return true;
  const Strings plain = words_of("const std :: bool char int long unsigned size_t string");
  for (std::size_t index = member.first; index < name; ++index) {
    if (!contains(plain, code[index])) return false;
  }
  return true;
}

// For `struct Name {` at `start`: whether it breaks the rule of three.
bool is_copyable_guard(const Syntax& code, std::size_t start) {
  const std::string_view name = code[start + 1];
  const Span body{start + 3, code.closer(start + 2)};
  const std::size_t tilde = code.find("~", body);
  const Span rest{tilde, body.last};
  const std::size_t brace = code.find("{", rest);
  if (brace > body.last || brace > code.find(";", rest) || code[brace + 1] == "}") return false;
  for (std::size_t index = body.first; index < body.last; ++index) {
    // As each copy and each move has it among its parameters.
    if (code[index] == name && (code[index + 1].starts_with('&') || code[index + 1] == "const"))
      return false;
  }
  bool has_members = false;
  for (const std::vector<Span>& members : code.members) {
    for (const Span member : members) {
      if (member.first < body.first || member.last > body.last) continue;
      if (!is_plain(code, member)) return false;
      has_members = true;
    }
  }
  return has_members;
}

// After `this->~Name()` at `start`, only a new object in its place makes it usable again.
bool is_made_again(const Syntax& code, std::size_t start) {
  for (std::size_t index = start; index < code.size(); ++index) {
    if (code[index] == "construct_at" || (code[index] == "new" && code[index + 1] == "("))
      return true;
  }
  return false;
}

}  // namespace

std::vector<Remark> remarks_on(const std::string& text) {
  const Syntax code(text);
  std::vector<Remark> remarks;
  for (std::size_t index = 0; index < code.size(); ++index) {
    if ((code[index] == "struct" || code[index] == "class") && code[index + 2] == "{" &&
        is_copyable_guard(code, index)) {
      remarks.push_back(
          {Remark::guard_can_be_copied, printable(code[index + 1]), code.line_of(index)});
    }
    if (code[index] == "this" && code[index + 1] == "->" && code[index + 2] == "~" &&
        !is_made_again(code, index)) {
      remarks.push_back(
          {Remark::used_after_its_destructor, printable(code[index + 3]), code.line_of(index)});
    }
  }
  return remarks;
}

}  // namespace scopelings
