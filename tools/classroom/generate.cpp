#include "classroom/generate.hpp"

#include <algorithm>

#include "analysis/outline.hpp"
#include "base/error.hpp"
#include "base/fields.hpp"

namespace scopelings {
namespace {

class Mutator {
 public:
  explicit Mutator(const std::string& code) : code_(code), syntax_(code) {
    for (const Span statement : syntax_.statements) change_statement(statement);
    for (std::size_t index = 0; index < syntax_.size(); ++index) change_token(index);
    for (const std::vector<Span>& members : syntax_.members) {
      for (std::size_t index = 1; index < members.size(); ++index)
        swap(members[index - 1], members[index]);
    }
  }

  std::vector<Mutant> mutants;

 private:
  std::string text(Span span) const { return std::string(syntax_.text(span)); }

  void replace(const char* rule, Span span, const std::string& replacement) {
    const std::size_t from = syntax_.offset(span.first);
    const std::size_t to = from + syntax_.text(span).size();
    const std::size_t line_start = code_.rfind('\n', from) + 1;
    const std::size_t line_end = std::min(code_.find('\n', to), code_.size());
    const std::string before = code_.substr(line_start, line_end - line_start);
    const std::string after =
        code_.substr(line_start, from - line_start) + replacement + code_.substr(to, line_end - to);

    Mutant mutant{.rule = rule, .code = code_.substr(0, from) + replacement + code_.substr(to)};
    Strings lines = split(before, '\n');
    for (std::string& line : lines) line = line.substr(0, line.find("  //"));
    const std::string name = mutant.rule + ": " + join(words_of(join(lines, " ")), " ");
    const auto repeats = std::count(names_.begin(), names_.end(), name);
    names_.push_back(name);
    mutant.name = repeats == 0 ? name : fmt::format("{} ({})", name, repeats + 1);
    mutant.diff =
        fmt::format("@@ line {} @@\n-{}\n+{}\n", split(code_.substr(0, from + 1), '\n').size(),
                    replace_all(before, "\n", "\n-"), replace_all(after, "\n", "\n+"));
    mutants.push_back(mutant);
  }

  // The bracket after the name, if the statement is `Type name(arguments);` or the same in braces.
  std::size_t arguments_of_variable(Span statement) const {
    const std::size_t open = std::min(syntax_.find("(", statement), syntax_.find("{", statement));
    const bool is_variable = open < statement.last && open > statement.first + 1 &&
                             syntax_.closer(open) + 1 == statement.last &&
                             syntax_.is_name(open - 1) &&
                             (syntax_.is_name(open - 2) || syntax_[open - 2] == ">");
    return is_variable && syntax_.closer(open) > open + 1 ? open : 0;
  }

  void change_statement(Span statement) {
    const std::size_t open = arguments_of_variable(statement);
    if (open == 0) return replace("delete_statement", statement, ";");
    const Span arguments{open + 1, statement.last - 2};
    const std::string type =
        text({statement.first + (syntax_[statement.first] == "const" ? 1 : 0), open - 2});
    replace("unname_guard", statement, fmt::format("{}{{{}}};", type, text(arguments)));
    if (!contains(type, "lock_guard") && !contains(type, "_lock"))
      return replace("delete_statement", statement, ";");
    // A mutex that nobody shares, so that code which goes on to use the lock still compiles.
    const std::string mutex = text({arguments.first, syntax_.find(",", arguments) - 1});
    replace("drop_lock", statement,
            fmt::format("std::remove_cvref_t<decltype({0})> own_{1}; {2}(own_{1});", mutex,
                        syntax_[open - 1], text({statement.first, open - 1})));
  }

  bool makes_reference(std::size_t index) const {
    const std::string_view before = syntax_[index - 1];
    const bool is_capture = before == "[" || (before == "," && syntax_[index + 2] == "]");
    const bool after_type = syntax_.is_name(index - 1) || before == ">" || before == ")";
    return syntax_.is_name(index + 1) ? is_capture || after_type
                                      : after_type && syntax_[index + 1] == "[";
  }

  void change_token(std::size_t index) {
    const std::string_view token = syntax_[index];
    const std::string_view before = syntax_[index - 1];
    const std::size_t open = index + (syntax_[index + 1] == "constexpr" ? 2 : 1);
    const bool has_arguments = syntax_[open] == "(" && syntax_.closer(open) > open + 1;
    const Span inside{open + 1, has_arguments ? syntax_.closer(open) - 1 : open};

    if ((token == "if" || token == "while") && has_arguments) {
      // Past an initialiser, as in `if (auto x = f(); x > 0)`.
      const std::size_t semicolon = syntax_.find(";", inside);
      const Span condition{semicolon < inside.last ? semicolon + 1 : inside.first, inside.last};
      replace("negate_condition", condition, "!(" + text(condition) + ')');
    } else if ((token == "move" || token == "exchange") && before == "::" && index >= 2 &&
               has_arguments) {
      replace(token == "move" ? "drop_move" : "drop_exchange", {index - 2, inside.last + 1},
              '(' + text({inside.first, syntax_.find(",", inside) - 1}) + ')');
    } else if (token == "&" && before == "[" && !syntax_.is_name(index + 1)) {
      replace("copy_reference", {index, index}, "=");
    } else if (token == "&" && makes_reference(index)) {
      replace("copy_reference", {index, index}, " ");
    } else if (token == "delete" && before == "=") {
      replace("default_deleted", {index, index}, "default");
    } else if (token == "..." && syntax_[index - 2] == "catch") {
      replace("narrow_catch", {index, index}, "const std::exception&");
    } else if (token == "notify_all") {
      replace("notify_one", {index, index}, "notify_one");
    }
  }

  void swap(Span first, Span second) {
    const std::size_t gap = syntax_.offset(first.last) + 1;
    replace("swap_members", {first.first, second.last},
            text(second) + code_.substr(gap, syntax_.offset(second.first) - gap) + text(first));
  }

  const std::string& code_;
  Outline syntax_;
  Strings names_;
};

}  // namespace

std::vector<Mutant> mutations_of(const std::string& code) { return Mutator(code).mutants; }

std::vector<Mutant> generate_mutants(const Kit& kit, const Step& step) {
  std::vector<Mutant> mutants = mutations_of(read_text(kit.solution(step)));
  for (Mutant& mutant : mutants) mutant.step = &step;

  // Each "Why:" is for the "Mutant:" lines above it.
  const std::string source = kit.shown(kit.excuses(step));
  const Fields excuses(as_text(read_if_there(kit.excuses(step))), source);
  Strings names;
  for (const Fields::Field& field : excuses.in_order()) {
    if (field.name == "mutant") names.push_back(join(words_of(field.value), " "));
    if (field.name != "why") continue;
    for (Mutant& mutant : mutants) {
      if (contains(names, mutant.name)) mutant.excuse = field.value;
    }
    if (!field.value.empty()) names.clear();
  }
  if (!names.empty())
    throw Error("{}: \"Mutant: {}\" needs a \"Why:\" after it", source, names.front());
  return mutants;
}

}  // namespace scopelings
