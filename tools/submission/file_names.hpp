// How much a file's name is like a step's, after a browser, an LMS or a student has had it.
#pragma once

#include "base/text.hpp"

namespace scopelings {

enum class Likeness {
  none,
  leftover,  // Of an editor: start.cpp~, .start.cpp.swp, or anything in a hidden folder.
  near,      // start.cpp.txt, start - Copy.cpp, kim_start.cpp
  same,      // In any letter case, or as Canvas or a browser numbers it: start-1.cpp
};

// `name` is a path, in both.
bool has_source_extension(const std::string& name);
Likeness likeness(const std::string& name, const std::string& wanted);

}  // namespace scopelings
