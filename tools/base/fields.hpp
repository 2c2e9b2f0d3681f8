// The one format of step.txt, of a patch's header, and of the toolchain file:
//
//   Name: a value, which may go on
//     in lines that are indented by two spaces.
//       A line indented further keeps its own line, for code.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace scopelings {

class Fields {
 public:
  // `source` names the text in errors. Blank lines and lines that start with # are passed over.
  Fields(std::string_view text, std::string source);

  // Names are matched in any letter case.
  Strings all(std::string_view name) const;
  std::string optional(std::string_view name) const;
  std::string required(std::string_view name) const;

 private:
  struct Field {
    std::string name;
    std::string value;
  };
  std::vector<Field> fields_;
  std::string source_;
};

}  // namespace scopelings
