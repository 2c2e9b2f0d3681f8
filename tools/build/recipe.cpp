#include "build/recipe.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <chrono>

#include "build/includes.hpp"
#include "system/file_lock.hpp"

namespace scopelings {
namespace {

// A stamp is the digest of the command, then stamp_lines() for each file that matters.
Strings files_in(const std::string& stamp) {
  Strings files;
  for (const std::string& line : split(stamp, '\n')) {
    if (const std::size_t space = line.find(' '); space != std::string::npos)
      files.push_back(line.substr(space + 1));
  }
  return files;
}

// A write that was cut off damages the end, and a precompiled header is too large to read whole.
std::string end_digest(const fs::path& product) {
  return quick_digest(read_end_of(product.c_str(), 1 << 16).value_or("")) + '\n';
}

// By the status time, which unlike a file's date cannot be set.
bool changed_since(const fs::path& file, std::chrono::system_clock::time_point moment) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return true;
  return std::chrono::seconds(status.st_ctim.tv_sec) +
             std::chrono::nanoseconds(status.st_ctim.tv_nsec) >
         moment.time_since_epoch();
}

std::string heading_for(const std::string& identity, const Recipe& recipe) {
  return quick_digest(identity + recipe.prelude + join(recipe.words, "\n")) + '\n';
}

}  // namespace

std::string quick_digest(const std::string& content) {
  return std::to_string(std::hash<std::string>{}(content));
}

std::string stamp_lines(const Strings& files, const fs::path& root) {
  std::string lines;
  for (const std::string& file : files) {
    const std::optional<std::string> content = content_at(root, file);
    lines.append(content ? quick_digest(*content) : "absent").append(" ").append(file).append("\n");
  }
  return lines;
}

std::optional<Product> kept_product(const Kit& kit, const std::string& identity,
                                    const Recipe& recipe) {
  const fs::path folder = recipe.product.parent_path();
  const std::string stamp = read_sealed(folder / "stamp");
  if (stamp != heading_for(identity, recipe) + stamp_lines(files_in(stamp), kit.root()) +
                   end_digest(recipe.product))
    return std::nullopt;
  return Product{recipe.product, folder / "log", {.output = read_if_there(folder / "log")}};
}

Finished follow(const Kit& kit, const Recipe& recipe, const Strings& more) {
  const fs::path folder = recipe.product.parent_path();
  // Products are kept here already, and in a sandbox ccache would have nowhere to write.
  Command command{recipe.words,
                  kit.root(),
                  {"TMPDIR=" + folder.string(), "CCACHE_DISABLE=1", "HOME=" + folder.string()},
                  recipe.limits};
  for (const std::string& header : {recipe.precompiled_header, recipe.prelude}) {
    if (!header.empty()) append(command.words, {"-include", header});
  }
  append(command.words, more);
  if (recipe.quarantine == nullptr) return run(command);
  return recipe.quarantine->confinement->run(command, recipe.readable, folder);
}

Product make(const Kit& kit, const std::string& identity, const Recipe& recipe) {
  const fs::path& root = kit.root();
  const fs::path folder = recipe.product.parent_path();
  const FileLock lock(folder / "lock");
  if (std::optional<Product> kept = kept_product(kit, identity, recipe)) return *kept;
  Product product{recipe.product, folder / "log", {}};

  // Until a true stamp replaces it, this one matches nothing, here or in what is made from this.
  const auto started = std::chrono::system_clock::now();
  write_atomically(folder / "stamp", std::to_string(started.time_since_epoch().count()));
  Strings inputs = recipe.stamps;
  Strings more{"-o", kit.shown(folder / "draft")};
  if (!recipe.source.empty()) {
    append(inputs, places_searched(root, {recipe.source}, recipe.include_folders));
    for (const std::string& place :
         places_searched(root, {recipe.prelude}, recipe.include_folders)) {
      if (!place.empty() && fs::exists(root / place) && !contains(inputs, place))
        inputs.push_back(place);
    }
    append(more, {"-MMD", "-MT", "product", "-MF", kit.shown(folder / "depends")});
  }
  const std::string inputs_before = stamp_lines(inputs, root);
  product.finished = follow(kit, recipe, more);
  write_atomically(product.log, product.finished.output);
  fs::permissions(product.log, fs::perms::owner_read | fs::perms::owner_write);  // It quotes code.
  if (!product.made()) {
    fs::remove(product.file);
    return product;
  }
  fs::rename(folder / "draft", product.file);

  // After a save during the build there is no telling which version went in, so no true stamp.
  bool undisturbed = inputs_before == stamp_lines(inputs, root);
  if (!recipe.precompiled_header.empty()) {
    const std::string stamp =
        read_sealed((root / recipe.precompiled_header).replace_filename("stamp"));
    undisturbed &= !stamp.empty() && contains(stamp, stamp_lines(files_in(stamp), root));
  }
  Strings discovered;
  for (const std::string& file : dependencies_in(read_if_there(folder / "depends"))) {
    if (contains(inputs, file)) continue;
    discovered.push_back(file);
    undisturbed &= !changed_since(root / file, started);
  }
  if (undisturbed) {
    write_sealed(folder / "stamp", heading_for(identity, recipe) + inputs_before +
                                       stamp_lines(discovered, root) + end_digest(product.file));
  }
  return product;
}

}  // namespace scopelings
