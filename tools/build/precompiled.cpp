#include "build/precompiled.hpp"

#include <fmt/format.h>

namespace scopelings {

std::string header_of(Prelude prelude) {
  return prelude == Prelude::test ? "harness/test_prelude.hpp" : "harness/answer_prelude.hpp";
}

// With GCC there is room for three: GoogleTest's, and the answer's for each sanitizer.
PrecompiledHeaders::PrecompiledHeaders(const fs::path& cache, const Toolchain& toolchain)
    : toolchain_(toolchain), shelf_(cache / "headers", 235) {}

PrecompiledHeaders::~PrecompiledHeaders() {
  if (held_.empty()) return;
  held_.clear();
  try {
    shelf_.trim();
  } catch (...) {
    return;  // The next run trims it.
  }
}

fs::path PrecompiledHeaders::write_header(Prelude prelude, const fs::path& folder,
                                          const std::string& exercises) {
  const fs::path name = fs::path(header_of(prelude)).filename();
  const std::string kind =
      prelude == Prelude::answer_without_exceptions ? "no_exceptions" : name.stem().string();
  fs::path header = folder / "preludes" / fmt::format("{}-{:.8}", kind, digest(exercises)) / name;
  write_if_changed(header, fmt::format("#include \"{}\"\n#include \"harness/evaluated.hpp\"\n",
                                       header_of(prelude)));
  return header;
}

// The kit's tests are compiled only once, and precompiling GoogleTest takes as long as reading it
// three times. So the first step does not wait for that, nor do the few that need ThreadSanitizer.
bool PrecompiledHeaders::wish_for(const fs::path& header, Sanitizer sanitizer) const {
  if (sanitizer == Sanitizer::thread)
    return fs::exists(header.string() + toolchain_.precompiled_suffix);
  return !write_new(header.parent_path() / "wanted", "");
}

Product PrecompiledHeaders::make(const Kit& kit, Recipe& recipe) {
  recipe.product = kit.root() / (recipe.source + toolchain_.precompiled_suffix);
  append(recipe.words, {"-c", "-x", "c++-header", recipe.source});
  {
    const std::lock_guard lock(mutex_);
    held_.try_emplace(recipe.product, recipe.product);
  }
  Product product = scopelings::make(kit, toolchain_.identity, recipe);
  if (product.made()) shelf_.put(recipe.product);
  return product;
}

}  // namespace scopelings
