#pragma once

#include "analysis/remarks.hpp"
#include "present/style.hpp"

namespace scopelings {

// Each with its line and its rule. Empty if there are none.
std::string render_remarks(const Step& step, const Remarks& remarks, Style style);

}  // namespace scopelings
