#pragma once

#include <string>
#include <string_view>

namespace scopelings {

// Tells changed content from unchanged, and guards no secret. It is the same on every machine and
// in every release, so it may be stored.
std::string digest(std::string_view content);

// As sha256sum and CMake print it. The judge may use no library for this.
std::string sha256(std::string bytes);

}  // namespace scopelings
