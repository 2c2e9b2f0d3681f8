// Precompiled, and put in front of every answer. Compiling the string and the log once, in
// instances.cpp, instead of on every save more than halves the wait for a verdict.
#pragma once

#include <utility>

#include "given/app.hpp"

extern template class std::basic_string<char>;
extern template class std::vector<std::string>;
