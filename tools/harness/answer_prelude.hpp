// Precompiled, and put in front of every answer. Compiling the string and the log once, in
// instances.cpp, instead of on every save more than halves the wait for a verdict.
#pragma once

#include <utility>

#include "given/app.hpp"

extern template class std::basic_string<char>;
extern template class std::vector<std::string>;

// GCC would instantiate these anew for every file, used or not. See rare_instances.cpp.
extern template class std::basic_string<wchar_t>;
extern template class std::basic_string<char8_t>;
extern template class std::basic_string<char16_t>;
extern template class std::basic_string<char32_t>;
extern template class std::basic_string_view<wchar_t>;
extern template class std::basic_string_view<char8_t>;
extern template class std::basic_string_view<char16_t>;
extern template class std::basic_string_view<char32_t>;

// GCC leaves the templates that a precompiled header uses for each file to instantiate, but for
// those that a constant expression has needed.
#if defined(__cpp_lib_constexpr_vector) && !defined(__clang__)
namespace prelude {

template <class Char>
constexpr bool use_strings() {
  const Char letters[40]{'a'};
  Char changeable[2]{'b'};
  std::basic_string<Char> text(letters, 39);
  const std::basic_string<Char> copied(changeable, changeable + 1);
  text = text + copied + letters;
  return text != copied && !std::basic_string_view<Char>(letters, 1).empty();
}

constexpr bool use_logs() {
  std::vector<std::string> log;
  log.push_back("open");
  log.emplace_back("close");
  return std::vector(log) == log;
}

static_assert(use_strings<char>() && use_strings<wchar_t>() && use_strings<char8_t>() &&
              use_strings<char16_t>() && use_strings<char32_t>() && use_logs());

}  // namespace prelude
#endif
