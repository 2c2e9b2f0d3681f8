// The end of each precompiled header. GCC leaves the templates that one uses for every file to
// instantiate anew, but for those that a constant expression has needed. instances.cpp must not
// include this, or GCC leaves some constructors out of it.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#if defined(__cpp_lib_constexpr_vector) && !defined(__clang__)
namespace harness::evaluated {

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

#ifdef GTEST_TEST
// What GoogleTest's unique_ptrs are made of.
template <class Object>
constexpr bool use_owner() {
  std::tuple<Object*, std::default_delete<Object>> parts;
  auto moved = std::move(parts);
  return std::get<0>(moved) == std::get<0>(std::as_const(moved)) &&
         &std::get<1>(moved) != &std::get<1>(parts);
}

template <class... Text>
constexpr bool use_matchers() {
  return (use_owner<const testing::MatcherInterface<Text>>() && ...);
}

static_assert(
    use_owner<std::string>() && use_owner<std::stringstream>() && use_owner<const bool>() &&
    use_matchers<std::string, const std::string&, std::string_view, const std::string_view&>() &&
    std::vector{true, false}.size() == 2);
#endif

}  // namespace harness::evaluated
#endif
