#pragma once

#include "analysis/trace.hpp"

namespace scopelings {

// Self-contained HTML.
std::string trace_page(const Kit& kit, const Trace& trace, const Step& step);

}  // namespace scopelings
