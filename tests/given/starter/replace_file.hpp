// Saving a file, for step own6.
#pragma once

#include <functional>
#include <string>

namespace lifespan {

// Replaces the file at `path` with the pieces that `next` gives, up to the first empty one. If it
// throws, the file is as it was.
void replace_file(const std::string& path, const std::function<std::string()>& next);

}  // namespace lifespan
