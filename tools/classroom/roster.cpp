#include "classroom/roster.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace scopelings {
namespace {

constexpr Budget class_budget{.entries = 200'000, .megabytes = 16'384};

struct Label {
  std::string student;
  std::string id;
  std::string file;  // The name that the student gave it, where the label is a prefix.
  bool from_canvas = false;
};

std::optional<Label> label_from_lms(const std::string& name, bool is_file) {
  if (const Strings m = match("^(.*)_([0-9]+)_assignsubmission_[a-z]+_?(.*)$", name); !m.empty()) {
    return Label{m[1], m[2], m[3]};
  }
  if (!is_file) return std::nullopt;
  if (const Strings m =
          match("^(LATE_)?(anon_[A-Za-z0-9]+)_([0-9]+_(.+)|(text|link)\\.html)$", name);
      !m.empty()) {
    return Label{m[2], m[2], m[4], true};
  }
  // Canvas keeps "_digits_" out of a student's name, so the first such run is the user's id.
  for (std::size_t at = 0; (at = name.find('_', at)) != std::string::npos; ++at) {
    const Strings m = match("^_([0-9]+)_([0-9]+_(.+)|(text|link)\\.html)$", name.substr(at));
    if (m.empty()) continue;
    const std::string student = name.substr(0, at);
    return Label{student.ends_with("_LATE") ? student.substr(0, at - 5) : student, m[1], m[3],
                 true};
  }
  return std::nullopt;
}

// An entry's name, split after its first folder.
struct Position {
  std::string top;
  std::string rest;
  bool is_file;
};

Position position_of(const Entry& entry) {
  const std::size_t slash = entry.name.find('/');
  if (slash != std::string::npos)
    return {entry.name.substr(0, slash), entry.name.substr(slash), false};
  return {entry.name, "", !fs::is_directory(entry.file)};
}

void drop_hidden(Entries& entries) {
  std::erase_if(entries, [](const Entry& entry) {
    const std::string top = position_of(entry).top;
    return entry.name.empty() || top == "__MACOSX" || (top.starts_with('.') && top != "..");
  });
}

Entries listing_of(const fs::path& folder, const fs::path& ignored) {
  Entries entries;
  for (const fs::path& entry : entries_of(folder)) {
    std::error_code missing;
    if (!fs::equivalent(entry, ignored, missing)) entries.push_back({entry.filename(), entry});
  }
  drop_hidden(entries);
  return entries;
}

bool is_from_lms(const Entry& entry) {
  const Position place = position_of(entry);
  return label_from_lms(place.top, place.is_file).has_value();
}

// What one student's work has at its top, and a class does not.
bool is_learners(const Kit& kit, const Entry& entry) {
  const std::string top = lowercase(position_of(entry).top);
  const Steps steps = kit.all();
  return top == "exercises" || std::any_of(steps.begin(), steps.end(), [&](const Step* step) {
           return top == step->id || top == step->file;
         });
}

// Zipping a folder, or unzipping into one, puts the whole class one level down.
Entries without_wrapper(const Kit& kit, const Entries& entries, bool zipped) {
  if (entries.empty() || is_from_lms(entries.front())) return entries;
  const Position first = position_of(entries.front());
  Entries inside;
  for (const Entry& entry : entries) {
    const Position place = position_of(entry);
    if (place.top != first.top || place.is_file || fs::is_symlink(entry.file)) return entries;
    if (!zipped) inside = listing_of(entry.file, {});
    if (place.rest.size() > 1) inside.push_back({place.rest.substr(1), entry.file, entry.refusal});
  }
  drop_hidden(inside);
  const bool is_class = zipped ? std::none_of(inside.begin(), inside.end(),
                                              [&](const Entry& e) { return is_learners(kit, e); })
                               : std::any_of(inside.begin(), inside.end(), is_from_lms);
  return is_class ? inside : entries;
}

Entries unzip_class(const Kit& kit, const fs::path& zip, const fs::path& scratch) {
  const Allowance allowance = allowance_for(kit);
  const auto allowance_behind_label = [&](const std::string& name) {
    const std::optional<Label> label = label_from_lms(name.substr(name.rfind('/') + 1), true);
    return allowance(label ? label->file : name);
  };
  Budget budget = class_budget;
  try {
    Entries entries = unzip(zip, scratch, allowance_behind_label, budget);
    drop_hidden(entries);
    return entries;
  } catch (const Error& error) {
    throw Error("{}: {}", zip.string(), error.what());
  }
}

std::optional<Label> plain_label(const Position& place) {
  if (place.top.empty() || place.top == "..") return std::nullopt;
  if (!place.is_file) return Label{place.top, "", ""};
  if (!is_archive(place.top)) return std::nullopt;
  const fs::path stem = fs::path(place.top).stem();
  return Label{stem.extension() == ".tar" ? stem.stem() : stem, "", ""};
}

// Any zip can have a name like Canvas's, such as kim_2026_01_lab.zip, so most of them must.
bool is_canvas_download(const Entries& entries) {
  int balance = 0;
  for (const Entry& entry : entries) {
    const Position place = position_of(entry);
    const std::optional<Label> label = label_from_lms(place.top, place.is_file);
    if (label && label->from_canvas && !is_archive(place.top)) return true;
    balance += label && label->from_canvas ? 1 : plain_label(place) ? -1 : 0;
  }
  return balance > 0;
}

std::optional<Label> label_of(const Position& place, bool is_canvas) {
  const std::optional<Label> label = label_from_lms(place.top, place.is_file);
  return label && (is_canvas || !label->from_canvas) ? label : plain_label(place);
}

}  // namespace

std::vector<Submission> read_roster(const Kit& kit, const fs::path& path, const fs::path& scratch,
                                    const fs::path& ignored) {
  if (!fs::exists(path)) throw Error("{} does not exist", path.string());
  const bool zipped = !fs::is_directory(path);
  const Entries entries = without_wrapper(
      kit, zipped ? unzip_class(kit, path, scratch) : listing_of(path, ignored), zipped);

  std::map<std::pair<std::string, std::string>, Submission> students;
  const bool is_canvas = is_canvas_download(entries);
  for (Entry entry : entries) {
    const Position place = position_of(entry);
    if (!place.is_file && is_learners(kit, entry)) {
      throw Error(
          "{} holds {}, so it looks like one student's work. Give a folder that has a "
          "folder or a zip for each student.",
          path.string(), place.top);
    }
    const std::optional<Label> label = label_of(place, is_canvas);
    if (!label) {
      fmt::print(stderr, "Skipped {}: it is not a student's folder or zip.\n",
                 printable(entry.name));
      continue;
    }
    Submission& submission = students[{label->student, label->id}];
    submission.student = label->student;
    submission.id = label->id;
    submission.from_canvas = label->from_canvas;
    // The prefix becomes a folder, so that the file has its own name and a message has both.
    if (!label->file.empty()) entry.name = place.top + '/' + label->file + place.rest;
    submission.entries.push_back(entry);
  }
  if (students.empty()) throw Error("{} holds no student's folder or zip", path.string());
  std::vector<Submission> roster;
  roster.reserve(students.size());
  for (auto& [name, submission] : students) roster.push_back(std::move(submission));
  return roster;
}

}  // namespace scopelings
