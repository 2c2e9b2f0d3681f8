#include <fmt/format.h>

#include <array>

#include "judge/explain.hpp"

namespace scopelings {
namespace {

// Slips for which the compiler's words point a beginner the wrong way.
struct Slip {
  const char* gcc;
  const char* clang;
  const char* advice;
};

constexpr auto slips = std::to_array<Slip>({
    {"Scope::Scope()", "no matching constructor for initialization of 'lifespan::Scope'",
     "A guard needs both a name and its argument, as in: Guard name(argument);"},
    {"discards qualifiers", "drops 'const' qualifier",
     "Something here is const. In a lambda, so is whatever was captured without &."},
    {"uninitialized reference member", "must explicitly initialize the reference member",
     "A reference member is set after the constructor's colon, not in its body."},
    {"shared_ptr<std::vector<std::__cxx11::basic_string<char> > >' has no member",
     "did you mean to use '->'",
     "The log is behind a pointer, so reach it with -> and not with a dot."},
    {"passed 3 arguments, but takes just 2", "too many arguments provided to function-like macro",
     "A comma inside braces splits a macro's argument. Put ( ) around that argument."},
});

std::string advice_for(const std::string& error) {
  for (const Slip& slip : slips) {
    if (contains(error, slip.gcc) || contains(error, slip.clang))
      return std::string(" ") + slip.advice;
  }
  return {};
}

bool is_error(const std::string& line) {
  return contains(line, ": error: ") || contains(line, ": fatal error: ");
}

// The message at lines[index], with the source line and the caret that follow it.
std::string message_at(const Strings& lines, std::size_t index) {
  // The place goes on a line of its own, so that the words fit beneath it.
  const std::size_t place_end = lines[index].find(": ") + 1;
  std::string text = lines[index].substr(0, place_end) + "\n  " +
                     trim(wrap(trim(lines[index].substr(place_end)), 6));
  text = replace_all(text, "\n      ", "\n  ");
  for (std::size_t next = index + 1; next < lines.size() && next <= index + 3; ++next) {
    const std::string& line = lines[next];
    if (contains(line, ": note: ") || contains(line, ": warning: ") || is_error(line) ||
        contains(line, ": In ") || line.starts_with("In file") || line.ends_with("generated.") ||
        line.ends_with("terminated.")) {
      break;
    }
    text += '\n' + line;
  }
  return text;
}

std::string as_learner_knows_it(std::string text, const AnswerFiles& files) {
  for (const AnswerFile& file : files) text = replace_all(text, file.printed, file.shown);
  return excerpt(replace_all(text, "std::__cxx11::", "std::"), 12);
}

// The name in a linker's message, which each linker quotes in its own way.
std::string symbol_after(const std::string& line, std::string_view phrase) {
  std::string symbol = between(line, phrase, "\n");
  if (symbol.starts_with('`') || symbol.starts_with('\''))
    symbol = between(symbol, {&symbol[0], 1}, "'");
  return printable(replace_all(replace_all(symbol, "[abi:cxx11]", ""), "lifespan::", ""));
}

}  // namespace

Explanation explain_compile_error(const Finished& compiler, const AnswerFiles& files) {
  const AnswerFile& own = files.front();
  const std::string content = read_if_there(own.path);
  if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
    return {fmt::format("{} is saved as UTF-16. Save it as UTF-8.", own.shown)};
  }
  const Strings lines = split(compiler.output, '\n');
  std::size_t first = 0;
  while (first < lines.size() && !is_error(lines[first])) ++first;
  if (first == lines.size()) {
    if (compiler.exceeded == Exceeded::nothing) {
      return {"The compiler failed.", as_learner_knows_it(compiler.output, files)};
    }
    return {fmt::format(
        "The compiler gave up on {}: it ran past its limit of time, memory or output. Look for an "
        "endless template, macro or #include.",
        own.shown)};
  }

  // An error inside a library's template names the learner's line before it (GCC) or after it.
  std::size_t next = first + 1;
  while (next < lines.size() && !is_error(lines[next])) ++next;
  for (const AnswerFile& file : files) {
    const std::string prefix = file.printed + ':';
    const auto explanation = [&](std::size_t index, const std::string& quote) {
      return Explanation{
          fmt::format("{} does not compile.{} The first error is at line {}:", file.shown,
                      advice_for(lines[first]), between(lines[index], prefix, ":")),
          as_learner_knows_it(quote, files)};
    };
    if (lines[first].starts_with(prefix)) return explanation(first, message_at(lines, first));
    for (std::size_t index = 0; index < next; ++index) {
      const std::string& line = lines[index];
      if (line.starts_with(prefix) &&
          (contains(line, "required from") || contains(line, "requested here"))) {
        return explanation(index, line + '\n' + message_at(lines, first));
      }
    }
  }
  return {fmt::format("The code that uses {} does not compile with it. Is something that the "
                      "contract names missing, commented out, private, or outside namespace "
                      "lifespan? Is a closing brace missing?",
                      own.shown),
          as_learner_knows_it(message_at(lines, first), files)};
}

Explanation explain_link_error(const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    for (const char* phrase : {"undefined reference to ", "undefined symbol: "}) {
      if (!contains(line, phrase)) continue;
      return {
          fmt::format("The function {} is missing. Is it commented out, misspelt, outside "
                      "namespace lifespan, or written with other parameters?",
                      symbol_after(line, phrase))};
    }
    for (const char* phrase : {"multiple definition of ", "duplicate symbol: "}) {
      if (!contains(line, phrase)) continue;
      const std::string symbol = symbol_after(line, phrase);
      if (symbol == "main") return {"Remove your main(): the tests bring their own."};
      return {
          fmt::format("{} is defined in two files. Make a helper of your own static, or inline "
                      "if it is in a header.",
                      symbol)};
    }
  }
  return {"The linker failed.", excerpt(log, 8)};
}

std::string warnings_in(const std::string& log, const AnswerFile& file) {
  const Strings lines = split(log, '\n');
  Strings warnings;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].starts_with(file.printed + ':') && contains(lines[index], ": warning: ")) {
      warnings.push_back(message_at(lines, index));
    }
  }
  return as_learner_knows_it(join(warnings, "\n"), {file});
}

}  // namespace scopelings
