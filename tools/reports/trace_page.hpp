// Self-contained HTML pages, from the templates beside this file.
#pragma once

#include "analysis/mutants.hpp"
#include "analysis/trace.hpp"

namespace scopelings {

std::string mutants_page(const Kit& kit, const std::vector<StepMutants>& steps);
std::string trace_page(const Kit& kit, const Trace& trace, const Step& step);

}  // namespace scopelings
