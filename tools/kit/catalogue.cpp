#include "kit/catalogue.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/fields.hpp"

namespace scopelings {
namespace {

// -1 unless all of `text` is a number.
int number_in(std::string_view text) {
  int number = -1;
  const char* const end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : -1;
}

Step read_step(const fs::path& file, const std::string& source) {
  const Fields fields(read_text(file), source);
  Step step;
  step.id = file.parent_path().filename();
  step.number = number_in(step.id.substr(0, step.id.find('_')));
  if (step.number < 1) throw Error("{}: a step's folder is named like 03_idempotent_stop", source);
  step.title = fields.required("Title");
  step.track = fields.required("Track");
  step.file = fields.required("File");
  step.why = fields.required("Why");
  step.debrief = fields.required("Debrief");
  step.hints = fields.all("Hint");
  step.given = words_of(fields.optional("Given"));
  step.threaded = lowercase(fields.optional("Threads")) == "yes";
  for (const std::string& word : words_of(fields.optional("Uses"))) {
    step.uses.push_back(number_in(word));
    if (step.uses.back() < 1 || step.uses.back() >= step.number) {
      throw Error("{}: \"Uses:\" takes the numbers of earlier steps, not {}", source, word);
    }
  }
  return step;
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char c) { return contains(" \t\r\n", {&c, 1}); });
  return text;
}

}  // namespace

bool Step::builds_on(const Step& other) const {
  return std::find(uses.begin(), uses.end(), other.number) != uses.end();
}

std::string Step::test_file() const { return fs::path(file).stem().string() + "_test.cpp"; }

Kit::Kit(const fs::path& root) : root_(fs::canonical(root)) {
  for (const fs::path& folder : entries_of(root_ / "exercises")) {
    // A learner's spare copy of a step's folder has no tests of its name, and is no step.
    if (!fs::is_directory(root_ / "tests" / folder.filename())) continue;
    if (folder.filename() == "given") continue;
    steps_.push_back(read_step(folder / "step.txt", shown(folder / "step.txt")));
  }
  for (const fs::path& folder : entries_of(root_ / "tests")) {
    const fs::path exercise = root_ / "exercises" / folder.filename();
    if (fs::exists(folder / "starter") && !fs::exists(exercise)) {
      throw Error("{} is missing. Copy it back from the kit.", shown(exercise));
    }
  }
  if (steps_.empty()) throw Error("{} holds no steps", root_.string());
}

bool Kit::is_at(const fs::path& folder) {
  return fs::exists(folder / "exercises/given/resource.hpp") &&
         fs::exists(folder / "tools/harness");
}

Steps Kit::all() const {
  Steps steps;
  for (const Step& step : steps_) steps.push_back(&step);
  return steps;
}

Strings Kit::tracks() const {
  Strings names;
  for (const Step& step : steps_) {
    if (!contains(names, step.track)) names.push_back(step.track);
  }
  return names;
}

Steps Kit::track(std::string_view name) const {
  Steps steps = all();
  std::erase_if(steps, [&](const Step* step) { return step->track != name; });
  return steps;
}

const Step& Kit::step(std::string_view name) const {
  Strings names;
  for (const Step& step : steps_) {
    if (step.id == name || step.number == number_in(name)) return step;
    names.push_back(step.id);
  }
  if (contains(tracks(), name)) throw Error("{} is a track, and this needs one step", name);
  for (const std::string& track : tracks()) names.push_back(track);
  const std::string guess = closest(lowercase(std::string(name)), names);
  throw Error("there is no step \"{}\". {}", name,
              guess.empty() ? fmt::format("The steps are 1 to {}.", steps_.back().number)
                            : fmt::format("Did you mean {}?", guess));
}

Steps Kit::select(std::string_view name) const {
  return contains(tracks(), name) ? track(name) : Steps{&step(name)};
}

fs::path Kit::contract_tests(const Step& step) const {
  return root_ / "tests" / step.id / "contract_test.cpp";
}

void Kit::require_solutions(std::string_view what) const {
  if (has_solutions()) return;
  throw Error("{} needs the solutions and mutants, and this workspace was made with --no-solutions",
              what);
}

bool Kit::is_starter(const Step& step, const std::string& file, const std::string& content) const {
  return without_spaces(as_text(content)) == without_spaces(read_text(starter_folder(step) / file));
}

std::string Kit::shown(const fs::path& path) const {
  return is_inside(path, root_) ? path.lexically_relative(root_) : path;
}

}  // namespace scopelings
