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
  struct Field {
    std::string name;  // In small letters.
    std::string value;
    std::string as_written{};
  };

  // `source` names the text in errors. Blank lines and lines that start with # are passed over.
  Fields(std::string_view text, std::string source);

  const std::vector<Field>& in_order() const { return fields_; }
  // Names are matched in any letter case.
  Strings all(std::string_view name) const;
  std::string optional(std::string_view name) const;
  std::string required(std::string_view name) const;

  // The text as it was written, but with only the first `count` fields of that name.
  std::string text_keeping(std::string_view name, std::size_t count) const;

 private:
  std::vector<Field> fields_;
  std::string source_;
};

}  // namespace scopelings
