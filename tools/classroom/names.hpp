// Compares people's names as an LMS, a folder or an instructor writes them.
#pragma once

#include "base/text.hpp"

namespace scopelings {

// In small letters, with no punctuation: "O'Doe, Jane" gives odoe and jane.
Strings words_of_name(const std::string& name);
// Those words, run together.
std::string squashed(const std::string& name);
// Run together, from each word on: "Jane Doe" gives janedoe and doejane.
Strings spellings_of(const std::string& name);

}  // namespace scopelings
