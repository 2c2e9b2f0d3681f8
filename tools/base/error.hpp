#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace scopelings {

// Wrong usage or set-up, as opposed to a wrong answer. It ends the program with status 2.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> text, Args&&... args)
      : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

}  // namespace scopelings
