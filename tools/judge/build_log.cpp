#include "judge/build_log.hpp"

#include "build/builder.hpp"

namespace scopelings {
namespace {

// The message at lines[index], with the source line and the caret that follow it.
std::string message_at(const Strings& lines, std::size_t index) {
  // The place goes on a line of its own, so that the words fit beneath it.
  const std::size_t place_end = lines[index].find(": ") + 1;
  std::string text = lines[index].substr(0, place_end) + "\n  " +
                     trim(wrap(trim(lines[index].substr(place_end)), 6));
  text = replace_all(text, "\n      ", "\n  ");
  for (std::size_t next = index + 1; next < lines.size() && next <= index + 3; ++next) {
    const std::string& line = lines[next];
    if (contains(line, ": note: ") || contains(line, ": warning: ") || is_error_in_code(line) ||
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
  // mold puts the objects first.
  if (const std::size_t at = symbol.rfind(".o: "); at != std::string::npos) symbol.erase(0, at + 4);
  return printable(replace_all(replace_all(symbol, "[abi:cxx11]", ""), "lifespan::", ""));
}

}  // namespace

Reason read_compile_error(const Finished& compiler, const AnswerFiles& files) {
  const AnswerFile& own = files.front();
  const std::string content = read_if_there(own.path);
  if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
    return {.cause = Cause::saved_as_utf16, .place = {own.shown}};
  }
  const Strings lines = split(compiler.output, '\n');
  std::size_t first = 0;
  while (first < lines.size() && !is_error_in_code(lines[first])) ++first;
  if (first == lines.size()) return {.cause = Cause::compiler_limit, .place = {own.shown}};

  // An error inside a library's template names the learner's line before it (GCC) or after it.
  std::size_t next = first + 1;
  while (next < lines.size() && !is_error_in_code(lines[next])) ++next;
  for (const AnswerFile& file : files) {
    const std::string prefix = file.printed + ':';
    const auto error_at = [&](std::size_t index, const std::string& quote) {
      return Reason{Cause::error_in_answer,
                    lines[first],
                    0,
                    {file.shown, std::strtoul(lines[index].c_str() + prefix.size(), nullptr, 10)},
                    as_learner_knows_it(quote, files)};
    };
    if (lines[first].starts_with(prefix)) return error_at(first, message_at(lines, first));
    for (std::size_t index = 0; index < next; ++index) {
      const std::string& line = lines[index];
      if (line.starts_with(prefix) &&
          (contains(line, "required from") || contains(line, "requested here"))) {
        return error_at(index, line + '\n' + message_at(lines, first));
      }
    }
  }
  return {Cause::error_in_user,
          lines[first],
          0,
          {own.shown},
          as_learner_knows_it(message_at(lines, first), files)};
}

Reason read_link_error(const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    for (const char* phrase : {"undefined reference to ", "undefined symbol: "}) {
      if (contains(line, phrase)) return {Cause::symbol_missing, symbol_after(line, phrase)};
    }
    for (const char* phrase : {"multiple definition of ", "duplicate symbol: "}) {
      if (!contains(line, phrase)) continue;
      const std::string symbol = symbol_after(line, phrase);
      return {symbol == "main" ? Cause::main_defined : Cause::symbol_twice, symbol};
    }
  }
  // A huge static array does this.
  if (contains(log, "relocation")) return {.cause = Cause::link_failed, .quote = excerpt(log, 8)};
  return {};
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
