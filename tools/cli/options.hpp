// The command line, parsed.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"

namespace scopelings {

struct Options {
  std::string command;
  Strings arguments{};
  Strings names{};  // Of the options, without their dashes; and their values.
  Strings values{};

  // Empty if it was left out.
  std::string argument(std::size_t index) const {
    return index < arguments.size() ? arguments[index] : "";
  }
  // No step's name has a dot.
  bool traces_a_file() const { return command == "trace" && fs::path(argument(0)).has_extension(); }
  bool has(std::string_view option) const { return contains(names, option); }
  Strings all(std::string_view option) const;
  std::string value(std::string_view option, const std::string& otherwise = "") const;
};

// Nothing if it has printed the help or the version. Wrong usage is an Error. The help leaves out
// the commands that cannot run in `workspace`.
std::optional<Options> parse_options(int argc, char** argv,
                                     const std::optional<fs::path>& workspace);

}  // namespace scopelings
