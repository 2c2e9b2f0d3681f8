#pragma once

#include "base/files.hpp"

namespace scopelings {

// A file of the code under test.
struct AnswerFile {
  fs::path path;
  std::string printed;  // As the compiler names it.
  std::string shown;    // As the learner knows it.
};
// With the one that is most likely at fault first.
using AnswerFiles = std::vector<AnswerFile>;

}  // namespace scopelings
