#include "build/builder.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "build/includes.hpp"

namespace scopelings {
namespace {

constexpr std::size_t megabytes_of_programs = 40;  // A dozen or more.

Limits compile_limits(const Toolchain& toolchain) {
  return {.cpu_seconds = toolchain.compile_seconds,
          .idle_seconds = 20,
          .memory_mb = 2048,
          .output_mb = 8,
          .file_mb = 128};
}

std::string first_error_in_code(const Finished& compiler) {
  for (const std::string& line : split(compiler.output, '\n')) {
    if (is_error_in_code(line)) return line;
  }
  return {};
}

// A full disk is a fatal error too, and at a line of the code. Unlike a missing header, it goes
// away when the compiler is told to write nothing.
void require_code_at_fault(const Kit& kit, const Recipe& recipe, const Finished& compiler) {
  if (compiler.exceeded != Exceeded::nothing) return;
  std::string error = first_error_in_code(compiler);
  if (contains(error, ": fatal error: "))
    error = first_error_in_code(follow(kit, recipe, {"-fsyntax-only"}));
  if (!error.empty()) return;
  throw Error("the compiler could not do its work. Is the memory or the disk full?\n{}",
              excerpt(compiler.output, 4));
}

}  // namespace

bool is_error_in_code(const std::string& line) {
  // A line that starts with a space quotes the source. "Error" is the assembler's.
  const std::size_t at =
      std::min({line.find(": error: "), line.find(": fatal error: "), line.find(": Error: ")});
  if (at == std::string::npos || line.starts_with(' ')) return false;
  const std::string place = line.substr(0, at);
  return contains(place, ":") && number_in(place.substr(place.rfind(':') + 1)) >= 0;
}

Builder::Builder(const Kit& kit, Toolchain toolchain, fs::path cache)
    : kit_(kit), toolchain_(std::move(toolchain)), cache_(std::move(cache)) {}

fs::path Builder::folder_for(Sanitizer sanitizer, const Quarantine* quarantine) const {
  constexpr std::array names{"asan", "tsan", "plain"};
  return (quarantine != nullptr ? quarantine->folder : cache_) /
         names.at(static_cast<std::size_t>(sanitizer));
}

Strings Builder::include_folders(const Source& source, const fs::path& exercises) const {
  // A header's own folder and the one above come first, so that no way of spelling the #include
  // finds the learner's header when a mutant's or a student's is meant.
  Strings folders;
  for (const fs::path& header : source.headers) {
    append(folders,
           {kit_.shown(header.parent_path()), kit_.shown(header.parent_path().parent_path())});
  }
  append(folders, {kit_.shown(exercises), kit_.shown(exercises / "given"), "tests", "tests/course",
                   "tools"});
  if (source.quarantine == nullptr) return folders;
  const fs::path own = source.quarantine->exercises();
  append(folders, {kit_.shown(own), kit_.shown(own / "given")});
  return folders;
}

Strings Builder::places_searched_by(const Source& source, const fs::path& exercises) const {
  return places_searched(kit_.root(), {kit_.shown(source.file)},
                         include_folders(source, exercises));
}

Strings Builder::flags_to_read(const Source& source, const fs::path& exercises) const {
  Strings flags{"-xc++", "-include", "tools/harness/answer_prelude.hpp"};
  for (const std::string& flag : toolchain_.compile_flags) {
    if (!flag.starts_with("-f") && !flag.starts_with("-X") && !flag.starts_with("-W"))
      flags.push_back(flag);
  }
  for (const std::string& folder : include_folders(source, exercises))
    append(flags, {"-I", folder});
  return flags;
}

Recipe Builder::recipe_for(const Source& source, const Setting& setting) const {
  Recipe recipe{toolchain_.compiler,
                {},
                {},
                kit_.shown(source.file),
                include_folders(source, setting.exercises)};
  append(recipe.words, toolchain_.compile_flags);
  append(recipe.words, toolchain_.shortcut_flags);
  append(recipe.words, toolchain_.flags_for(setting.sanitizer));
  if (source.prelude == Prelude::answer) append(recipe.words, toolchain_.answer_flags);
  if (source.prelude == Prelude::answer_without_exceptions) {
    append(recipe.words, toolchain_.answer_flags);
    recipe.words.emplace_back("-fno-exceptions");
  }
  if (source.scrutiny == Scrutiny::of_library) append(recipe.words, toolchain_.library_flags);
  if (source.scrutiny == Scrutiny::of_tests) append(recipe.words, toolchain_.test_flags);
  if (source.scrutiny == Scrutiny::of_helper) append(recipe.words, toolchain_.helper_flags);
  append(recipe.words, source.more_flags);
  if (source.is_kit) append(recipe.words, toolchain_.kit_flags);
  for (const std::string& folder : recipe.include_folders) append(recipe.words, {"-I", folder});
  if (!source.is_kit) recipe.limits = compile_limits(toolchain_);
  return recipe;
}

fs::path Builder::precompiled_header(Prelude prelude, const Setting& setting) const {
  return PrecompiledHeaders::write_header(prelude, folder_for(setting.sanitizer, nullptr),
                                          kit_.shown(setting.exercises));
}

fs::path Builder::precompile(Prelude prelude, const Setting& setting) const {
  fs::path header = precompiled_header(prelude, setting);
  Recipe recipe = recipe_for({header, prelude}, setting);
  if (const Product product = precompiled_.make(kit_, recipe); !product.made()) {
    require_code_at_fault(kit_, recipe, product.finished);
    throw Error("the kit's own headers do not compile{}\n{}",
                kit_.edited_given().empty()
                    ? ":"
                    : ". exercises/given/ was edited: ./scopelings reset given",
                excerpt(product.finished.output, 20));
  }
  return header;
}

Recipe Builder::object_recipe(const Source& source, const Setting& setting) const {
  Recipe recipe = recipe_for(source, setting);
  recipe.quarantine = source.quarantine;
  recipe.readable = source.headers;
  recipe.readable.insert(recipe.readable.end(),
                         {source.file, setting.exercises / "given", kit_.root() / "tests/support",
                          kit_.root() / "tests/course", kit_.root() / "tools/harness"});
  if (source.quarantine != nullptr) recipe.readable.push_back(source.quarantine->exercises());
  // An adapter includes its own header.
  if (is_inside(source.file, kit_.root() / "tests"))
    recipe.readable.push_back(source.file.parent_path());
  if (source.prelude != Prelude::none) recipe.prelude = "tools/" + header_of(source.prelude);
  append(recipe.words, {"-c", recipe.source});
  recipe.product = folder_for(setting.sanitizer, source.quarantine) / "objects" /
                   fmt::format("{}-{:.8}", source.file.stem().string(),
                               digest(recipe.prelude + join(recipe.words, "\n"))) /
                   "object.o";
  return recipe;
}

Product Builder::make_object(const Source& source, const Recipe& recipe) const {
  Product product = make(kit_, toolchain_.identity, recipe);
  if (product.made()) return product;
  // Given code has the prelude only for speed, and an instructor's may use a name that is in it.
  if (source.scrutiny == Scrutiny::of_library && !recipe.prelude.empty()) {
    Recipe bare = recipe;
    bare.prelude = bare.precompiled_header = "";
    bare.product = recipe.product.parent_path() / "bare/object.o";
    return make_object(source, bare);
  }
  require_code_at_fault(kit_, recipe, product.finished);
  if (source.must_compile) {
    throw Error("the kit's own {} does not compile:\n{}", recipe.source,
                excerpt(product.finished.output, 20));
  }
  return product;
}

std::vector<Product> Builder::compile(const std::vector<Source>& sources,
                                      const Setting& setting) const {
  // Each is checked once, by the first source that needs it.
  struct Precompiled {
    std::mutex mutex;
    fs::path header;
  };
  std::array<Precompiled, 4> preludes;
  const auto header_for = [&](Prelude prelude) {
    Precompiled& shared = preludes.at(static_cast<std::size_t>(prelude));
    const std::lock_guard lock(shared.mutex);
    if (shared.header.empty()) shared.header = precompile(prelude, setting);
    return shared.header;
  };
  std::vector<Product> products(sources.size());
  std::vector<std::size_t> missing;
  const auto recipe_of = [&](const Source& source) {
    const bool is_watched = source.scrutiny != Scrutiny::none;
    return object_recipe(source,
                         is_watched ? setting : Setting{Sanitizer::none, setting.exercises});
  };
  for (std::size_t index = 0; index < sources.size(); ++index) {
    if (auto kept = kept_product(kit_, toolchain_.identity, recipe_of(sources[index]))) {
      products[index] = std::move(*kept);
    } else {
      // Those that wait for no precompiled header go first, so that no core is idle meanwhile.
      const Source& source = sources[index];
      const bool can_start = source.prelude == Prelude::none || source.scrutiny == Scrutiny::none;
      missing.insert(can_start ? missing.begin() : missing.end(), index);
    }
  }
  in_parallel(missing.size(), [&](std::size_t turn) {
    const Source& source = sources[missing[turn]];
    Recipe recipe = recipe_of(source);
    Prelude prelude = source.scrutiny == Scrutiny::none ? Prelude::none : source.prelude;
    if (prelude == Prelude::test && source.must_compile &&
        !precompiled_.wish_for(precompiled_header(prelude, setting), setting.sanitizer))
      prelude = Prelude::answer;  // The test's prelude starts with that.
    if (prelude != Prelude::none) {
      const fs::path header = header_for(prelude);
      recipe.precompiled_header = kit_.shown(header);
      recipe.readable.push_back(header.parent_path());
    }
    products[missing[turn]] = make_object(source, recipe);
  });
  return products;
}

fs::path Builder::program(const std::string& name, Sanitizer sanitizer,
                          const Quarantine* quarantine) const {
  return folder_for(sanitizer, quarantine) / name / "run";
}

Product Builder::link(const fs::path& program, const Paths& objects, const Strings& libraries,
                      Sanitizer sanitizer, const Quarantine* quarantine) const {
  Recipe recipe{toolchain_.compiler, program};
  recipe.quarantine = quarantine;
  recipe.limits = compile_limits(toolchain_);
  recipe.readable = objects;
  append(recipe.words, toolchain_.flags_for(sanitizer));
  append(recipe.words, toolchain_.link_flags);
  for (const fs::path& object : objects) {
    recipe.words.push_back(kit_.shown(object));
    recipe.stamps.push_back(kit_.shown(object.parent_path() / "stamp"));
  }
  if (quarantine != nullptr)
    recipe.words.push_back(fmt::format("-Wl,--defsym=scopelings_key={}", quarantine->key));
  append(recipe.words, libraries);
  append(recipe.words, toolchain_.libraries);
  Product product = make(kit_, toolchain_.identity, recipe);
  if (quarantine == nullptr) Shelf(cache_ / "programs", megabytes_of_programs).put(program);
  return product;
}

Finished Builder::probe(Sanitizer sanitizer, const Quarantine* quarantine) const {
  const TemporaryFolder folder(folder_for(sanitizer, quarantine));
  Recipe recipe{toolchain_.compiler, folder.path() / "probe"};
  append(recipe.words, toolchain_.flags_for(sanitizer));
  append(recipe.words, toolchain_.link_flags);
  Finished built = follow(kit_, recipe, {"tools/harness/probe.cpp", "-o", recipe.product});
  if (!built.succeeded()) return built;
  Command command{{recipe.product}, folder.path(), toolchain_.run_environment};
  if (sanitizer == Sanitizer::none) command.words.emplace_back("--no-sanitizer");
  return quarantine != nullptr ? quarantine->confinement->run(command, {recipe.product}, {})
                               : run(command);
}

void Builder::tell_editors() const {
  Strings flags = toolchain_.compile_flags;
  append(flags, toolchain_.answer_flags);
  append(flags, {"-I.", "-I../tests", "-I../tests/course", "-I../tools"});
  for (const Step* step : kit_.all()) {
    if (step->is_header()) flags.push_back("-I" + step->id);
  }
  write_if_changed(kit_.root() / "exercises/compile_flags.txt", join(flags, "\n") + '\n');
}

fs::path Builder::stage(const fs::path& relative, std::string_view content) const {
  const fs::path folder = cache_ / "staged";
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);  // Copies of solutions are kept here.
  fs::path file = folder / relative;
  write_if_changed(file, content);
  return file;
}

}  // namespace scopelings
