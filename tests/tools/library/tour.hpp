#pragma once

#include <string>

// Uses the standard library broadly, and says what each part gave. It leaves no file behind.
std::string tour();

inline constexpr const char* what_the_tour_gives =
    "threads 5, locks 8, waits 8, futures 1 2 3 4 broken, coroutine 6, streams 12 3.5 ab, "
    "files 2 5, regex 2027, locale 1,234, new 0 0 1, pointers 2 4 ENOENT, exceptions 7 nested, "
    "map 3";
