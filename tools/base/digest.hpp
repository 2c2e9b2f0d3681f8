#pragma once

#include <string>

namespace scopelings {

// As sha256sum and CMake print it. The judge may use no library for this.
std::string sha256(std::string bytes);

}  // namespace scopelings
