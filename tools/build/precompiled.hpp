// The precompiled headers in the cache: where each is, which are worth making, and which are kept.
#pragma once

#include <map>
#include <mutex>

#include "build/recipe.hpp"
#include "build/shelf.hpp"
#include "build/toolchain.hpp"

namespace scopelings {

// The header that is put in front of a source.
enum class Prelude { none, answer, test, answer_without_exceptions };

// Below tools/.
std::string header_of(Prelude prelude);

class PrecompiledHeaders {
 public:
  PrecompiledHeaders(const fs::path& cache, const Toolchain& toolchain);
  // Until then it holds each that it has handed out, so that one run never makes one twice.
  ~PrecompiledHeaders();
  PrecompiledHeaders(const PrecompiledHeaders&) = delete;
  PrecompiledHeaders& operator=(const PrecompiledHeaders&) = delete;

  // Writes the header to precompile, below a sanitizer's `folder`, and returns its path. The
  // compiler looks for NAME.gch beside it. `exercises` is the folder whose given/ is used.
  static fs::path write_header(Prelude prelude, const fs::path& folder,
                               const std::string& exercises);
  // Notes that one of the kit's test files could use it. True if it is worth using by now.
  bool wish_for(const fs::path& header, Sanitizer sanitizer) const;
  // `recipe` has the header as its source, and the flags of the files that will use it.
  Product make(const Kit& kit, Recipe& recipe);
  // For an image that is built once and run many times: no budget applies to what is there now.
  void keep_for_good() const { shelf_.forget_all(); }

 private:
  const Toolchain& toolchain_;
  Shelf shelf_;
  std::mutex mutex_;
  std::map<std::string, Hold> held_;
};

}  // namespace scopelings
