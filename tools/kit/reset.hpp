// Puts back a pristine file, and loses no work.
#pragma once

#include "kit/catalogue.hpp"

namespace scopelings {

struct Reset {
  fs::path file;
  bool was_pristine = false;
  fs::path backup{};  // Empty if there was no file to save.
};

// `file` is the step's own, or its test file.
Reset reset_file(const Kit& kit, const Step& step, const std::string& file);
// Each file of exercises/given/ that was edited.
std::vector<Reset> reset_given(const Kit& kit);

}  // namespace scopelings
