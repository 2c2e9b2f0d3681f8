#pragma once

#include <string>

namespace support {

// How one state of a Replay differs from the one expected, in words. A state is lists with a word
// in front, or none: "open [open] | closed []", "called [a, b] logged [a]", "[start a, stop a]".
std::string difference(const std::string& got, const std::string& expected);

}  // namespace support
