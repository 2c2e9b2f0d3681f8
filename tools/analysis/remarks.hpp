// Hazards that show in the code, though no test can fail an answer for them. They cost nothing.
#pragma once

#include <string>
#include <vector>

namespace scopelings {

struct Remark {
  enum Kind { guard_can_be_copied, used_after_its_destructor };

  Kind kind;
  std::string type;
  std::size_t line;
};

// It reads only tokens, so it keeps quiet wherever it cannot be sure.
std::vector<Remark> remarks_on(const std::string& code);

}  // namespace scopelings
