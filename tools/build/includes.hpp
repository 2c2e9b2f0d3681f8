// Which files a source depends on.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace scopelings {

// Nothing if no file is there. `place` may be relative to `root`.
std::optional<std::string> content_at(const fs::path& root, const std::string& place);

// Those of #include and of __has_include. One in a comment only costs a needless look.
Strings names_included(const std::string& code);

// Every place where the compiler may look for a header that `sources` include, directly or not,
// whether or not a file is there. A file that appears in one of them may shadow the one that was
// used. Paths may be relative to `root`.
Strings places_searched(const fs::path& root, const Strings& sources, const Strings& folders);

// The files that a compiler's -MMD output names after the target.
Strings dependencies_in(std::string_view rule);

}  // namespace scopelings
