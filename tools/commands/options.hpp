// The command line, parsed.
#pragma once

#include <optional>
#include <string>

namespace scopelings {

struct Options {
  std::string command;  // Empty for none.
  std::string step;
  std::string name;
  std::string path;
  std::string html;
  std::string from;
  std::string mistake;
  std::string out;
  std::string assignment = "scopelings";
  int port = 8000;
  bool json = false;
  bool yes = false;
  bool tests = false;
  bool diff = false;
  bool solution = false;
  bool no_solutions = false;
  bool no_sandbox = false;
  bool hunt = false;
  bool production = false;
};

// Nothing if it has printed the help or the version. Wrong usage is an Error.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace scopelings
