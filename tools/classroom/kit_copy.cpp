#include "classroom/kit_copy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build/includes.hpp"

namespace scopelings {
namespace {

// Moves each of `doubtful` that is wanted into `kept`, until no more are.
void keep_wanted(std::vector<PackedFile>& doubtful, std::vector<PackedFile>& kept,
                 const std::function<bool(const PackedFile&, const Strings& included)>& is_wanted) {
  Strings included;
  for (std::size_t read = 0; read < kept.size();) {
    for (; read < kept.size(); ++read) {
      for (const std::string& name : names_included(kept[read].content))
        included.push_back(fs::path(name).filename());
    }
    std::erase_if(doubtful, [&](const PackedFile& file) {
      if (!is_wanted(file, included)) return false;
      kept.push_back(file);
      return true;
    });
  }
}

std::vector<PackedFile> take(std::vector<PackedFile>& files,
                             const std::function<bool(const fs::path&)>& is_chosen) {
  std::vector<PackedFile> taken;
  std::vector<PackedFile> left;
  for (PackedFile& file : files) (is_chosen(file.name) ? taken : left).push_back(std::move(file));
  files = std::move(left);
  return taken;
}

}  // namespace

KitCopy::KitCopy(const Kit& kit) : kit_(kit), server_(Kit::server_at(kit.root())) {
  for (const std::string& part : words_of(SCOPELINGS_KIT_PARTS)) {
    const fs::path path = kit.root() / part;
    for (const fs::path& file : fs::is_regular_file(path) ? Paths{path} : files_below(path)) {
      if (file.extension() != ".pyc" && !is_inside(file, kit.pristine_given_folder()))
        add(file, kit.shown(file));
    }
  }
  // The given code as it is here is what the copy will hold its learners to.
  for (const fs::path& file : files_below(kit.given_folder())) {
    if (file.extension() == ".bak") continue;
    add(file, kit.shown(file));
    add(file, kit.shown(kit.pristine_given_folder() / file.lexically_relative(kit.given_folder())));
  }
  std::vector<PackedFile> doubtful =
      take(files, [&](const fs::path& name) { return !has_a_part(name); });
  keep_wanted(doubtful, files, [](const PackedFile& file, const Strings& included) {
    return contains(included, file.name.filename().native());
  });
  for (const PackedFile& file : doubtful) strays_.push_back(file.name);

  for (const Step* step : kit.all()) {
    const fs::path folder = kit.shown(kit.exercise_folder(*step));
    add(kit.root() / folder / "step.txt", folder / "step.txt");
    for (const fs::path& file : files_below(kit.starter_folder(*step))) {
      if (find(kit.shown(file)) != nullptr) add(file, folder / file.filename());
    }
  }
}

void KitCopy::add(const fs::path& file, const fs::path& name) {
  const bool executable =
      (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
  files.push_back({name, read_bytes(file), executable});
}

// By its name alone. Whatever these include is taken too.
bool KitCopy::has_a_part(const fs::path& name) const {
  const fs::path file = kit_.root() / name;
  if (!is_inside(name, "tests") && !is_inside(name, "solutions")) return true;
  if (is_inside(name, "tests/tools") || is_inside(file, kit_.pristine_given_folder())) return true;
  if (file == server_) return true;
  if (is_inside(name, "tests/course") || name == "tests/support/CMakeLists.txt") return true;
  if (name.parent_path() == "tests/support")
    return fs::exists(fs::path(file).replace_extension(".hpp"));
  if (is_inside(name, "tests/support")) return name.extension() == ".cpp";
  for (const Step* step : kit_.all()) {
    const fs::path model = kit_.solution_folder(*step);
    if (file == kit_.contract_tests(*step) || file == kit_.adapter(*step) ||
        file == kit_.known_starters(*step) || file == kit_.solution(*step) ||
        (is_inside(file, model / "alternative") && name.filename() == step->file) ||
        file == model / step->test_file() || is_inside(file, model / "stand_in") ||
        is_inside(name, "tests/given/" + step->id))
      return true;
    if (is_inside(file, kit_.starter_folder(*step)))
      return name.filename() == step->test_file() || name.filename() == step->file ||
             name.extension() != ".cpp";
  }
  return false;
}

void KitCopy::leave_out(const std::string& paths) {
  for (const std::string& path : words_of(paths)) {
    std::erase_if(files, [&](const PackedFile& file) {
      return file.name == path || is_inside(file.name, path);
    });
  }
}

void KitCopy::leave_out(const Step& step) {
  for (const std::string& folder :
       words_of("exercises tests tests/given solutions mutants docs/examples")) {
    take(files, [&](const fs::path& name) { return is_inside(name, fs::path(folder) / step.id); });
  }
  take(files, [&](const fs::path& name) { return name == kit_.shown(kit_.page(step)); });
}

void KitCopy::leave_out_unused_given() {
  Strings linked;
  for (const Step* step : kit_.all()) {
    if (find(kit_.shown(kit_.contract_tests(*step))) != nullptr) append(linked, step->given);
  }
  std::vector<PackedFile> given = take(files, [](const fs::path& name) {
    return is_inside(name, "exercises/given") || is_inside(name, "tests/given/starter");
  });
  keep_wanted(given, files, [&](const PackedFile& file, const Strings& included) {
    return contains(linked, file.name.filename().native()) ||
           contains(included, file.name.filename().native());
  });
}

PackedFile* KitCopy::find(const fs::path& name) {
  const auto found = std::find_if(files.begin(), files.end(),
                                  [&](const PackedFile& file) { return file.name == name; });
  return found == files.end() ? nullptr : &*found;
}

bool KitCopy::has(const fs::path& name) const {
  const std::string folder = name / "";
  return std::any_of(files.begin(), files.end(), [&](const PackedFile& file) {
    return file.name == name || file.name.native().starts_with(folder);
  });
}

void KitCopy::name_strays() const {
  for (const std::string& name : strays_)
    fmt::print("Left out {}: it does not belong to any step.\n", printable(name));
}

}  // namespace scopelings
