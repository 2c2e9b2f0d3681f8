#pragma once

#include "base/syntax.hpp"

namespace scopelings {

// For a line in a lambda that captures by reference: the parameter of the function around it
// that the line uses. Empty unless there is just one.
std::string captured_parameter_at(const Syntax& code, std::size_t line);

}  // namespace scopelings
