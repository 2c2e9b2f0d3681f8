// Compiles and links, and keeps the products. One is reused only while the content of every file
// that went into it is the same. Dates play no part, so old code is never graded.
#pragma once

#include "build/toolchain.hpp"
#include "kit/catalogue.hpp"
#include "system/confinement.hpp"

namespace scopelings {

enum class Prelude { none, answer, test };

// Where a stranger's products go, and under what confinement they are made.
struct Quarantine {
  const Confinement* confinement;
  fs::path folder;
};

struct Source {
  fs::path file;
  Prelude prelude = Prelude::none;
  Paths headers{};     // The steps' headers that it may include by bare name.
  bool is_kit = true;  // Neither it nor its headers come from a learner or a mutant.
  const Quarantine* quarantine = nullptr;
};

struct Product {
  fs::path file;
  fs::path log;
  Finished finished;  // For a reused product, just the warnings that it was made with.

  bool made() const { return finished.succeeded(); }
};

class Builder {
 public:
  Builder(const Kit& kit, Toolchain toolchain, fs::path cache);

  const Kit& kit() const { return kit_; }
  const Toolchain& toolchain() const { return toolchain_; }
  const fs::path& cache() const { return cache_; }

  Product compile(const Source& source, Sanitizer sanitizer) const;
  Product link(const std::string& name, const Paths& objects, bool with_tests, Sanitizer sanitizer,
               const Quarantine* quarantine) const;

  // Puts `content` at `relative` below a private folder of the cache, and returns that path.
  fs::path stage(const fs::path& relative, std::string_view content) const;
  // Writes exercises/compile_flags.txt, where clangd looks for it.
  void tell_editors() const;

 private:
  struct Recipe;
  Product make(const Recipe& recipe) const;
  Product precompile(Prelude prelude, Sanitizer sanitizer) const;
  Strings compile_command(const Source& source, Sanitizer sanitizer) const;
  fs::path folder_for(Sanitizer sanitizer, const Quarantine* quarantine) const;

  const Kit& kit_;
  Toolchain toolchain_;
  fs::path cache_;
};

// The files that a compiler's -MMD output names after the target.
Strings dependencies_in(std::string_view rule);

}  // namespace scopelings
