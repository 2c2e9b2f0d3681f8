// The learner's MappedFile, as the tests see it. Only adapter.cpp includes mapped_file.hpp, so a
// save does not recompile the tests, and a class that is half written still builds.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace lifespan::own4 {

using Check = std::function<void(std::string_view)>;

struct Abilities {
  bool construct;
  bool show;
  bool copy;
  bool move;
};

extern const Abilities can;

// Call each only if the MappedFile can do that.
struct Box;
Box* construct(const std::string& path, const Check& check);
std::string_view text(const Box& box);
int descriptor(const Box& box);
void destroy(Box* box);

}  // namespace lifespan::own4
