#pragma once

#include "base/files.hpp"

namespace scopelings {

// In VS Code's own terminal, has it open `file`, and does not wait. Elsewhere it does nothing.
void show_in_editor(const fs::path& file);

}  // namespace scopelings
