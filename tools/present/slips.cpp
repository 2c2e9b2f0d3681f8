#include "present/slips.hpp"

#include <fmt/format.h>

#include <array>

#include "base/syntax.hpp"

namespace scopelings {
namespace {

// To add a slip, add a row, and a case to tests/tools/test_advice.py. The first row whose patterns
// all match gives the advice. They are POSIX extended regular expressions. In a row with no
// `error`, `line` must match just where the compiler points, and hold any name that it cannot find.
struct Slip {
  const char* advice;
  const char* line = "";   // The learner's line that the error is at, without comments and strings.
  const char* error = "";  // The compiler's message. Cover old and new GCC and Clang.
  const char* file = "";
  const char* not_in_file = nullptr;
  const char* note = "";  // Clang gives the cause of a failed call only there.
};

constexpr const char* vector_cannot_grow =
    "A vector must move or copy its elements when it grows, and this type can do neither. Give it "
    "a move constructor and a move assignment.";

constexpr auto slips = std::to_array<Slip>({
    {.advice = "An #include goes at the top of the file, above the namespace.",
     .line = "^# *include",
     .file = "namespace[^{};]*\\{[^}]*# *include"},
    {.advice = "A comment starts with //, not with #.",
     .error = "invalid preprocessing directive|stray '#'"},
    {.advice = "A comment starts with //, not with #.", .line = "[;{}] *#"},
    {"Two members have this name. A data member needs another than its accessor's: end it with an "
     "underscore.",
     "", "::.*conflicts with a previous declaration|duplicate member|as different kind of symbol"},
    {"This name means the class's own function, which hides the system's. Put :: in front, as in "
     "::close(fd).",
     "(^|[^:.>a-z_])(close|open|read|write|remove|rename|unlink|fsync|dup) *\\([^)]",
     "call to '[^'(]*::(close|open|read|write|remove|rename|unlink|fsync|dup)\\(|too many "
     "arguments to function call"},
    {"Text takes double quotes, as in \"open\". Single quotes are for one character.", "'\\?{2,}'"},
    {"A vector's word for append is push_back.", "(\\.|->)append *\\(", "no member named 'append'"},
    {"C++ writes true and false in small letters.", "\\<(True|False)\\>"},
    {"C++ has no None. A pointer to nothing is nullptr.", "\\<None\\>"},
    {"C++ says throw, not raise: throw Error();", "^raise\\>|[):] *raise\\>"},
    {"C++ says else if, not elif.", "\\<elif\\>"},
    {"C++ says catch, not except: try { ... } catch (const Error& error) { ... }", "\\<except\\>"},
    {"C++ has no finally. Put the clean-up in a guard's destructor.", "\\<finally\\>"},
    {"C++ has no with. Declare a guard, as in Guard name(argument); it lasts to the end of the "
     "block.",
     "^with\\>"},
    {"C++ has no yield here. Call serve(); where Python would yield.", "^yield\\>"},
    {"A function starts with its return type, not with def.", "^def\\>"},
    {"A lambda is written [captures](parameters) { body }.", "\\<lambda[ a-z_,]*:"},
    {"C++ has no self. Name the member alone, or write this->member.", "\\<self *(\\.|->)",
     "'self'"},
    {"C++ has no pass. An empty block is just { }, and `return;` leaves early.", "\\<pass\\>",
     "'pass'"},
    {"C++ has no len(). Ask the container: things.size().", "\\<len *\\(", "'len'"},
    {"C++ has no print(). Include <cstdio>, and call std::puts(\"text\").", "(^|[^:])\\<print *\\(",
     "'print'"},
    {"C++ compares with == and !=, not with `is`.", " is +(not +)?[A-Za-z]"},
    {"A condition goes in brackets, and its block in braces: if (condition) { ... }",
     "^(if|while) +[^( ]|^(if|while|else|try)\\>.*[^:]:$"},
    {"A Readiness is a struct, not a dict: write {.ready = true}.", "return *\\{ *\"\\?*\" *:", "",
     "Readiness +read"},
    {"A Resource is a struct, not a dict: write resource.open, and {.open = false}.",
     "\\[\"\\?*\"\\]|\\{ *\"\\?*\" *:", "", "Resource"},
    {"An empty vector is {} in C++, not []. The log is made by std::make_shared<EventLog>().",
     "= *\\[ *\\] *[;,}]"},
    {"Throw an object, not a type: put () after its name.", "\\<throw +[A-Z][A-Za-z]* *;"},
    {"That is a function, so call it: put () after its name.", "",
     "invalid use of (non-static )?member( function)?|must be called|overloaded function type|from "
     "type '[^']*::\\)\\("},
    {.advice = "This lambda returns nothing. Put `return` in front of its result: C++ does not "
               "return the last value by itself.",
     .error = "lambda.*(Handler|function<(lifespan::)?Response)",
     .file = "\\] *\\([^)]*AppState",
     .not_in_file = "AppState[^{;]*\\{[^}]*return"},
    {.advice = "A handler gives a Response. Wrap its result: return json_response(...);",
     .error = "lambda.*(Handler|function<(lifespan::)?Response)|Readiness.* to .*Response",
     .file = "\\] *\\([^)]*AppState",
     .not_in_file = "json_response *\\("},
    {"A smart pointer does not take over a plain `new` by itself. Write std::make_shared<Type>(), "
     "or "
     "std::make_unique<Type>().",
     "\\<new\\>", "(convert|conversion|operator=).*(shared|unique)_ptr|no viable overloaded '='"},
    {"A lambda sees only what it captures. Name the variable in its [ ], with & to share it.", "",
     "is not captured|cannot be implicitly captured"},
    {"A guard needs both a name and its argument, as in: Guard name(argument);", "",
     "Scope::Scope\\(\\)|no matching constructor for initialization of '(const "
     ")?(lifespan::)?Scope'"},
    {"This member is a copy of the Resource. To refer to the caller's, declare it with an &, and "
     "set "
     "it after the constructor's colon.",
     "\\<return\\>", "discards qualifiers|drops 'const' qualifier",
     "private:[^}]*\\<Resource +[a-z_]+ *;"},
    {"Something here is const. In a lambda, so is whatever was captured without &.", "",
     "discards qualifiers|drops 'const' qualifier", "\\[(=|[a-z_][a-z_, &]*)\\] *[({]"},
    {"Something here is const, and this would change it.", "",
     "discards qualifiers|drops 'const' qualifier|is not marked const"},
    {vector_cannot_grow, "",
     "must be constructible from|Cpp17MoveInsertable|construct_at\\(([A-Za-z_:{} ]+)\\*&?, \\1\\)"},
    {.advice = "Something here is const, and this would change it. In a lambda, so is whatever was "
               "captured without &.",
     .error = "no matching function",
     .note = "would lose const qualifier"},
    {.advice = vector_cannot_grow,
     .error = "call to 'construct_at'",
     .note = "_M_realloc.*deleted|deleted.*_M_realloc"},
    {"This unique_ptr's deleter is a pointer to a function, so give it that function too, as its "
     "second argument.",
     "",
     "no matching (function for call to|constructor for initialization of) "
     "'(std::)?unique_ptr<[^']*\\(\\*\\)"},
    {"This function writes into the text, and c_str() lends it only for reading. Use data().",
     "c_str",
     "invalid conversion from 'const char\\*' to 'char\\*'|no matching function for call to 'mk"},
    {"A unique_ptr does not turn into a plain pointer by itself. get() lends one.", "",
     "(cannot convert|no viable conversion from( returned value of type)?) '(const "
     ")?std::unique_ptr<[^']*'[^*]* to [^*]*\\*'"},
    {"A member with no default constructor is made after the colon, not in the body.",
     "\\) *(:[^;]*)?(\\{|$)|^:",
     "no matching function for call to '[A-Za-z:]*::[A-Z][A-Za-z]*\\(\\)'|must explicitly "
     "initialize the member"},
    {"A unique_ptr cannot be copied. Hand it over with std::move(...), even from a parameter.", "",
     "deleted.*unique_ptr|unique_ptr.*deleted"},
    {"A reference member is set after the constructor's colon, not in its body.", "",
     "uninitialized reference member|must explicitly initialize the reference member"},
    {"The log is behind a pointer, so reach it with -> and not with a dot.", "events *\\.",
     "shared_ptr.*has no member|no member named.*shared_ptr"},
    {"That is no pointer, so reach its members with a dot and not with ->.", "->",
     "non-pointer type|is not a pointer"},
    {"A comma inside braces splits a macro's argument. Put ( ) around that argument.", "",
     "passed [0-9]+ arguments, but takes just|too many arguments provided to function-like macro"},
    {"Assignment in C++ copies, and this type cannot be copied. Hand it over with std::move(...), "
     "or take a reference.",
     "",
     "deleted function '.*\\(const [^)]*&\\)|deleted (copy )?constructor|copy assignment operator "
     "is implicitly deleted"},
    {"A class ends with a semicolon after its closing brace.", "",
     "expected ';' after (class|struct)"},
    {"A statement ends with a semicolon. One is missing on this line, or the one before.", "",
     "expected (',' or )?';'"},
    {"A name that ends in _ is usually a member. Only its class's own methods can see one, so any "
     "other function must be given a reference to it. Check its spelling too.",
     "^[a-z_]+_ *=[^=]", "was not declared|undeclared identifier"},
    {"A new variable needs a type in front, such as auto.", "^[a-z_]+ *=[^=]",
     "was not declared|undeclared identifier"},
});

struct Character {
  std::string_view bytes;
  const char* name;
};

constexpr auto characters = std::to_array<Character>({
    {"\u00a0", "an invisible no-break space (U+00A0)"},
    {"\u3000", "an invisible wide space (U+3000)"},
    {"\u200b", "an invisible zero-width space (U+200B)"},
    {"\ufeff", "an invisible byte order mark (U+FEFF)"},
    {"\u201c", "a curly quote (U+201C) in place of \""},
    {"\u201d", "a curly quote (U+201D) in place of \""},
    {"\u2018", "a curly quote (U+2018) in place of '"},
    {"\u2019", "a curly quote (U+2019) in place of '"},
    {"\u2013", "a dash (U+2013) in place of -"},
    {"\uff1b", "a wide semicolon (U+FF1B)"},
});

// Pasting brings these in. Letters of other scripts are left alone: a name may have them.
std::string advice_on_characters(const Syntax& line) {
  for (std::size_t index = 0; index < line.size(); ++index) {
    const std::string_view token = line[index];
    for (std::size_t at = 0; at < token.size() && !contains("\"'", token.substr(0, 1)); ++at) {
      const std::string_view rest = token.substr(at);
      const wchar_t code = first_character(rest);
      std::string name;
      if (code == 0xAD || (code >= 0x2000 && code <= 0x200F) ||
          (code >= 0x2028 && code <= 0x202F) || (code >= 0x205F && code <= 0x2064) ||
          code == 0x3164) {
        name = fmt::format("an invisible character (U+{:04X})", static_cast<int>(code));
      }
      for (const Character& character : characters) {
        if (rest.starts_with(character.bytes)) name = character.name;
      }
      if (name.empty()) continue;
      const std::string_view before = at > 0 ? token.substr(0, at) : line[index - 1];
      return fmt::format(
          "There is {} {}. Delete it, and retype it.", name,
          before.empty() ? "at the start of the line" : fmt::format("after `{}`", before));
    }
  }
  return {};
}

// Each character between quotes becomes a ?, an escape just one, and a comment is cut off.
std::string bare(const std::string& line) {
  std::string code;
  char quote = '\0';
  for (std::size_t at = 0; at < line.size() && (quote != '\0' || line.compare(at, 2, "//") != 0);
       ++at) {
    const char c = line[at];
    const bool separates_digits = c == '\'' && at > 0 && line[at - 1] >= '0' && line[at - 1] <= '9';
    if (quote == '\0' && (c == '"' || c == '\'') && !separates_digits) {
      code += quote = c;
    } else if (quote == '\0' || c == quote) {
      code += c;
      quote = '\0';
    } else if (c == '\\') {
      code += "\\?";
      ++at;
    } else {
      code += '?';
    }
  }
  return code;
}

// The first error, taken apart.
struct Complaint {
  std::string message;
  std::string unknown_name;
  std::string line;  // Bare and trimmed.
  // What lies within two tokens of the compiler's caret; or all, where its column is in doubt.
  std::size_t first = 0;
  std::size_t end = std::string::npos;
};

Complaint complaint_in(const Reason& error, const std::string& whole_line) {
  const Strings parts = match(":([0-9]+):([0-9]+): (fatal )?error: (.*)", error.subject);
  Complaint complaint{parts.empty() ? error.subject : parts[4], "", trim(bare(whole_line))};
  const Strings name =
      match("^'([A-Za-z0-9_]+)' was not declared|(identifier|member named) '([A-Za-z0-9_]+)'",
            complaint.message);
  if (!name.empty()) complaint.unknown_name = name[1] + name[3];
  // Compilers count tabs and wide characters differently.
  if (parts.empty() || number_in(parts[1]) != static_cast<int>(error.place.line) ||
      contains(whole_line, "\t") || width_of(whole_line) != whole_line.size())
    return complaint;
  const long caret = number_in(parts[2]) - 1 - static_cast<long>(whole_line.find_first_not_of(' '));
  const Syntax tokens(complaint.line);
  std::size_t next = 0;
  while (next < tokens.size() && static_cast<long>(tokens.offset(next)) <= caret) ++next;
  if (next > 3) complaint.first = tokens.offset(next - 3);
  if (next + 2 < tokens.size()) complaint.end = tokens.offset(next + 2);
  return complaint;
}

bool is_at_the_error(const char* pattern, const Complaint& complaint) {
  const Strings found = match(pattern, complaint.line);
  if (found.empty() || !contains(found[0], complaint.unknown_name)) return false;
  const std::size_t from = complaint.first - std::min(complaint.first, found[0].size() - 1);
  return complaint.line.find(found[0], from) < complaint.end;
}

}  // namespace

std::string advice_for(const Reason& error) {
  const Strings lines = split(error.source, '\n');
  const std::string line = error.place.line - 1 < lines.size() ? lines[error.place.line - 1] : "";
  if (std::string advice = advice_on_characters(Syntax(line)); !advice.empty()) return advice;
  const Complaint complaint = complaint_in(error, line);
  std::string file;
  for (const std::string& each : lines) file += bare(each) + '\n';
  const auto has = [](const std::string& text, const char* pattern) {
    return !match(pattern, text).empty();
  };
  for (const Slip& slip : slips) {
    // An #include is to blame for whatever its header then complains of.
    const bool follows_error =
        *slip.error != '\0' || complaint.line.starts_with('#')
            ? has(complaint.message, slip.error) && has(complaint.line, slip.line)
            : is_at_the_error(slip.line, complaint);
    if (follows_error && has(file, slip.file) && has(error.notes, slip.note) &&
        (slip.not_in_file == nullptr || !has(file, slip.not_in_file))) {
      return slip.advice;
    }
  }
  return {};
}

}  // namespace scopelings
