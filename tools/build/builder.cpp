#include "build/builder.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>

#include "base/error.hpp"

namespace scopelings {
namespace {

constexpr Limits compile_limits{
    .cpu_seconds = 20, .idle_seconds = 20, .memory_mb = 2048, .output_mb = 8, .file_mb = 128};

void append(Strings& to, const Strings& more) { to.insert(to.end(), more.begin(), more.end()); }

// A stamp is the digest of the command, then a line "DIGEST PATH" for each file that went in.
std::string stamp_lines(const Strings& files, const fs::path& root) {
  std::string lines;
  for (const std::string& file : files) {
    lines += fmt::format("{} {}\n", digest(read_if_there(root / file)), file);
  }
  return lines;
}

Strings files_in(const std::string& stamp) {
  Strings files;
  for (const std::string& line : split(stamp, '\n')) {
    if (contains(line, " ")) files.push_back(line.substr(line.find(' ') + 1));
  }
  return files;
}

// By the status time, which unlike a file's date cannot be set.
bool changed_since(const fs::path& file, std::chrono::system_clock::time_point moment) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return true;
  return std::chrono::seconds(status.st_ctim.tv_sec) +
             std::chrono::nanoseconds(status.st_ctim.tv_nsec) >
         moment.time_since_epoch();
}

// The machine's fault and not the code's, so it must not become a verdict.
bool machine_failed(const Finished& compiler) {
  if (compiler.status == 0 || compiler.exceeded != Exceeded::nothing) return false;
  const std::string& log = compiler.output;
  return compiler.status >= 126 || contains(log, "Killed signal terminated program") ||
         contains(log, "unable to execute command") || contains(log, "terminated with signal 9") ||
         contains(log, "No space left on device");
}

}  // namespace

Strings dependencies_in(std::string_view rule) {
  // Only spaces, # and $ are escaped. A NUL stands in for a space until the names are split.
  constexpr std::string_view space{"\0", 1};
  std::string names = replace_all(rule.substr(rule.find(':') + 1), "\\\n", " ");
  names = replace_all(replace_all(replace_all(names, "\\ ", space), "\\#", "#"), "$$", "$");
  Strings files = words_of(names);
  for (std::string& file : files) file = replace_all(file, space, " ");
  return files;
}

struct Builder::Recipe {
  Strings words;
  fs::path product;  // Alone in its folder, with its stamp and log.
  Strings inputs;
  Strings stamps{};  // Of the products that go in: quicker to read than those themselves.
  Limits limits{};
  const Quarantine* quarantine = nullptr;
  Paths also_read{};
};

Builder::Builder(const Kit& kit, Toolchain toolchain, fs::path cache)
    : kit_(kit), toolchain_(std::move(toolchain)), cache_(std::move(cache)) {}

fs::path Builder::folder_for(Sanitizer sanitizer, const Quarantine* quarantine) const {
  return (quarantine != nullptr ? quarantine->folder : cache_) /
         (sanitizer == Sanitizer::address ? "asan" : "tsan");
}

Product Builder::make(const Recipe& recipe) const {
  const fs::path folder = recipe.product.parent_path();
  const FileLock lock(folder / "lock");
  Product product{recipe.product, folder / "log", {}};
  const std::string heading = digest(toolchain_.identity + join(recipe.words, "\n")) + '\n';
  const std::string old_stamp = read_if_there(folder / "stamp");
  if (fs::exists(product.file) &&
      old_stamp == heading + stamp_lines(files_in(old_stamp), kit_.root())) {
    product.finished.output = read_if_there(product.log);
    return product;
  }

  // Until a true stamp replaces it, this one matches nothing, here or in what is made from this.
  const auto started = std::chrono::system_clock::now();
  write_atomically(folder / "stamp", std::to_string(started.time_since_epoch().count()));
  Strings inputs = recipe.inputs;
  append(inputs, recipe.stamps);
  const std::string inputs_before = stamp_lines(inputs, kit_.root());
  Command command{recipe.words, kit_.root(), {"TMPDIR=" + folder.string()}, recipe.limits};
  append(command.words, {"-o", kit_.shown(folder / "draft")});
  if (recipe.quarantine != nullptr) {
    Paths readable = recipe.also_read;
    for (const std::string& input : recipe.inputs) readable.push_back(kit_.root() / input);
    product.finished = recipe.quarantine->confinement->run(command, readable, folder);
  } else {
    product.finished = run(command);
  }
  if (machine_failed(product.finished)) {
    throw Error("the compiler could not do its work. Is the memory or the disk full?\n{}",
                excerpt(product.finished.output, 4));
  }
  write_atomically(product.log, product.finished.output);
  fs::permissions(product.log, fs::perms::owner_read | fs::perms::owner_write);  // It quotes code.
  if (!product.made()) {
    fs::remove(product.file);
    return product;
  }
  fs::rename(folder / "draft", product.file);

  // After a save during the build there is no telling which version went in, so no true stamp.
  Strings discovered = dependencies_in(read_if_there(folder / "depends"));
  std::erase_if(discovered, [&](const std::string& file) { return contains(recipe.inputs, file); });
  const std::string stamp = heading + inputs_before + stamp_lines(discovered, kit_.root());
  const auto is_newer = [&](const std::string& file) {
    return changed_since(kit_.root() / file, started);
  };
  if (inputs_before == stamp_lines(inputs, kit_.root()) &&
      std::none_of(discovered.begin(), discovered.end(), is_newer)) {
    write_atomically(folder / "stamp", stamp);
  }
  return product;
}

Strings Builder::compile_command(const Source& source, Sanitizer sanitizer) const {
  Strings words = toolchain_.compiler;
  append(words, toolchain_.compile_flags);
  append(words, toolchain_.flags_for(sanitizer));
  if (source.prelude == Prelude::answer) append(words, toolchain_.answer_flags);
  if (source.prelude == Prelude::none) append(words, toolchain_.library_flags);
  if (source.is_kit) append(words, toolchain_.kit_flags);
  // A header's own folder and the one above come first, so that no way of spelling the #include
  // finds the learner's header when a mutant's or a student's is meant.
  for (const fs::path& header : source.headers) {
    append(words, {"-I", kit_.shown(header.parent_path()), "-I",
                   kit_.shown(header.parent_path().parent_path())});
  }
  append(words, {"-Iexercises", "-Iexercises/given", "-Itests", "-Itools"});
  return words;
}

Product Builder::precompile(Prelude prelude, Sanitizer sanitizer) const {
  const std::string name = prelude == Prelude::test ? "test_prelude.hpp" : "answer_prelude.hpp";
  // The compiler looks for NAME.gch beside the header that it is told to include.
  const fs::path header =
      folder_for(sanitizer, nullptr) / "preludes" / fs::path(name).stem() / name;
  write_if_changed(header, fmt::format("#include \"harness/{}\"\n", name));

  Recipe recipe{compile_command({header, prelude}, sanitizer),
                header.string() + toolchain_.precompiled_suffix,
                {kit_.shown(header)}};
  append(recipe.words, {"-x", "c++-header", kit_.shown(header), "-MMD", "-MT", "product", "-MF",
                        kit_.shown(header.parent_path() / "depends")});
  Product product = make(recipe);
  if (!product.made()) {
    throw Error("the kit's own headers do not compile. Was exercises/given/ edited?\n{}",
                excerpt(product.finished.output, 20));
  }
  return product;
}

Product Builder::compile(const Source& source, Sanitizer sanitizer) const {
  const std::string file = kit_.shown(source.file);
  Recipe recipe{compile_command(source, sanitizer), {}, {file}};
  recipe.quarantine = source.quarantine;
  if (!source.is_kit) recipe.limits = compile_limits;
  for (const fs::path& header : source.headers) recipe.inputs.push_back(kit_.shown(header));
  for (const char* folder : {"exercises/given", "tests/support", "tools/harness"}) {
    recipe.also_read.push_back(kit_.root() / folder);
  }
  if (source.prelude != Prelude::none) {
    fs::path header = precompile(source.prelude, sanitizer).file;
    append(recipe.words, {"-include", kit_.shown(header.replace_extension())});
    recipe.stamps.push_back(kit_.shown(header.parent_path() / "stamp"));
    recipe.also_read.push_back(header.parent_path());
  }
  append(recipe.words, {"-c", file});

  const fs::path folder =
      folder_for(sanitizer, source.quarantine) / "objects" /
      fmt::format("{}-{:.8}", source.file.stem().string(), digest(join(recipe.words, "\n")));
  recipe.product = folder / "object.o";
  append(recipe.words, {"-MMD", "-MT", "product", "-MF", kit_.shown(folder / "depends")});
  return make(recipe);
}

Product Builder::link(const std::string& name, const Paths& objects, bool with_tests,
                      Sanitizer sanitizer, const Quarantine* quarantine) const {
  Recipe recipe{toolchain_.compiler, folder_for(sanitizer, quarantine) / name / "run", {}};
  recipe.quarantine = quarantine;
  recipe.limits = compile_limits;
  recipe.also_read = objects;
  append(recipe.words, toolchain_.flags_for(sanitizer));
  append(recipe.words, toolchain_.link_flags);
  for (const fs::path& object : objects) {
    recipe.words.push_back(kit_.shown(object));
    recipe.stamps.push_back(kit_.shown(object.parent_path() / "stamp"));
  }
  if (with_tests) append(recipe.words, toolchain_.test_libraries);
  append(recipe.words, toolchain_.libraries);
  return make(recipe);
}

void Builder::tell_editors() const {
  Strings flags = toolchain_.compile_flags;
  append(flags, toolchain_.answer_flags);
  append(flags, {"-I.", "-I../tests"});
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
