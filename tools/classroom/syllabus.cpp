#include "classroom/syllabus.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/fields.hpp"

namespace scopelings {
namespace {

bool is_among(const Steps& steps, const Step* step) {
  return std::find(steps.begin(), steps.end(), step) != steps.end();
}

Steps steps_named(const Kit& kit, const Strings& names) {
  Steps steps;
  for (const std::string& name : names) {
    for (const Step* step : kit.select(name)) steps.push_back(step);
  }
  return steps;
}

void add_items(const Kit& kit, const Steps& steps, bool hunting, Syllabus& syllabus) {
  for (const Step* step : kit.all()) {
    if (is_among(steps, step)) syllabus.items.push_back({step, hunting});
  }
}

void set_points(const std::string& field, Syllabus& syllabus) {
  const std::string packed = replace_all(join(words_of(field), " "), ", ", " ");
  for (const std::string& pair : words_of(replace_all(replace_all(packed, " =", "="), "= ", "="))) {
    const std::string name = pair.substr(0, pair.find('='));
    const double points = points_in(between(pair, "=", "\n"));
    if (points < 0) throw Error("\"Points:\" takes pairs such as 3=4, not {}", pair);
    const auto item = std::find_if(syllabus.items.begin(), syllabus.items.end(),
                                   [&](const Item& each) { return each.is_called(name); });
    if (item == syllabus.items.end()) throw Error("\"Points:\" names {}, which is not set", name);
    item->points = points;
  }
}

// A test that is in the wrong place would never run, and nobody would know.
void check_private_folder(const Kit& kit, const fs::path& folder) {
  if (!fs::is_directory(folder)) throw Error("there is no folder {}", folder.string());
  for (const std::string& part : words_of(SCOPELINGS_KIT_PARTS " exercises")) {
    if (is_inside(fs::canonical(folder) / "", kit.root() / part))
      throw Error("private tests must live outside the kit, and not in {}/", part);
  }
  Strings ids;
  for (const Step* step : kit.all()) ids.push_back(step->id);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path& file = entry.path();
    if (is_macos_metadata(file)) continue;
    if (fs::is_symlink(file))
      throw Error("{} is a link, and links are not followed", file.string());
    if (contains(words_of(".cc .cxx .c++ .c"), lowercase(file.extension())))
      throw Error("{} would never run: a test's name ends in .cpp", file.string());
    const std::string owner = file.lexically_relative(folder).parent_path();
    if (lowercase(file.extension()) != ".cpp" || contains(ids, owner)) continue;
    throw Error("{} must be in a folder that has its step's full name, such as {}", file.string(),
                ids.front());
  }
}

Syllabus syllabus_from(const Kit& kit, const Fields& fields, const fs::path& folder) {
  const Strings known = words_of("title steps points partial hunts private solved has-private");
  for (const Fields::Field& field : fields.in_order()) {
    if (contains(known, field.name)) continue;
    const std::string guess = closest(field.name, known);
    throw Error("there is no field \"{}\"{}", field.name,
                guess.empty() ? "" : ". Did you mean " + guess + '?');
  }
  const auto steps_in = [&](const std::string& value) {
    return steps_named(kit, words_of(replace_all(value, ",", " ")));
  };
  Syllabus syllabus{.title = printable(fields.optional("Title")),
                    .solved = steps_in(fields.optional("Solved"))};
  add_items(kit, steps_in(fields.required("Steps")), false, syllabus);
  add_items(kit, steps_in(fields.optional("Hunts")), true, syllabus);
  if (syllabus.items.empty()) throw Error("\"Steps:\" names no step");
  set_points(fields.optional("Points"), syllabus);

  const std::string partial = lowercase(fields.optional("Partial"));
  if (!contains(Strings{"", "yes", "no"}, partial)) throw Error("\"Partial:\" takes yes or no");
  syllabus.partial = partial == "yes";
  if (const std::string name = fields.optional("Private"); !name.empty()) {
    syllabus.private_folder = folder / replace_all(name, "\\", "/");
    check_private_folder(kit, syllabus.private_folder);
  }
  const Steps announced = steps_in(fields.optional("Has-private"));
  for (Item& item : syllabus.items) {
    if (item.hunting) continue;
    if (is_among(syllabus.solved, item.step))
      throw Error("step {} cannot be both set and solved", item.label());
    item.has_private_tests = is_among(announced, item.step);
    for (const fs::path& file : syllabus.private_files(*item.step))
      item.has_private_tests |= lowercase(file.extension()) == ".cpp";
  }
  return syllabus;
}

}  // namespace

bool Item::is_called(const std::string& typed) const {
  const std::string text = lowercase(trim(typed));
  if (text == lowercase(name())) return true;
  if (!hunting) return as_label(text) == step->label();
  return text.starts_with("hunt") && as_label(trim(text.substr(4))) == step->label();
}

double Syllabus::most_points() const {
  double most = 0;
  for (const Item& item : items) most += item.points;
  return most;
}

Paths Syllabus::private_files(const Step& step) const {
  return private_folder.empty() ? Paths{} : files_below(private_folder / step.id);
}

bool Syllabus::needs(const Step& step) const {
  return std::any_of(items.begin(), items.end(), [&](const Item& item) {
    return item.step == &step || item.step->builds_on(step);
  });
}

Syllabus read_syllabus(const Kit& kit, const fs::path& file) {
  const std::string text = read_text(file);
  if (!is_utf8(text)) throw Error("{} is not saved as UTF-8", file.string());
  const Fields fields(text, file);
  try {
    return syllabus_from(kit, fields, fs::absolute(file).parent_path());
  } catch (const Error& error) {
    if (contains(error.what(), file.native())) throw;
    throw Error("{}: {}", file.string(), error.what());
  }
}

std::string text_of(const Syllabus& syllabus, const std::string& private_folder) {
  std::string steps;
  std::string hunts;
  std::string points;
  std::string with_private;
  for (const Item& item : syllabus.items) {
    (item.hunting ? hunts : steps) += ' ' + item.step->label();
    points += fmt::format(" {}={}", item.label(), shown_points(item.points));
    if (item.has_private_tests) with_private += ' ' + item.label();
  }
  const bool is_named = !private_folder.empty() && !with_private.empty();
  return fmt::format("Title: {}\nSteps:{}\nHunts:{}\nPoints:{}\nPartial: {}\n{}\n",
                     replace_all(syllabus.title, "\n", " "), steps, hunts, points,
                     syllabus.partial ? "yes" : "no",
                     is_named ? "Private: " + private_folder : "Has-private:" + with_private);
}

Syllabus syllabus_of_tracks(const Kit& kit, const Strings& tracks, bool numbered, bool hunts) {
  Steps steps = steps_named(kit, tracks.empty() ? Strings{kit.main_track()} : tracks);
  for (const Step* step : kit.all()) {
    if (numbered && step->series.empty()) steps.push_back(step);
  }
  Syllabus syllabus;
  add_items(kit, steps, false, syllabus);
  if (hunts) add_items(kit, steps, true, syllabus);
  return syllabus;
}

double points_in(const std::string& text) {
  const std::string number = replace_all(trim(text), ",", ".");
  return match("^([0-9]{1,6}|[0-9]{0,6}\\.[0-9]+)$", number).empty() ? -1 : std::stod(number);
}

std::string shown_points(double points) {
  return fmt::format("{:.9g}", std::round(points * 100) / 100);
}

}  // namespace scopelings
