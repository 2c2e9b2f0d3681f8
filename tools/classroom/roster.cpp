#include "classroom/roster.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "classroom/lms_names.hpp"

namespace scopelings {
namespace {

constexpr Budget class_budget{.entries = 200'000, .megabytes = 16'384};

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
  return LmsNames({}).label_of(place.top, place.is_file).has_value();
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
  if (std::any_of(inside.begin(), inside.end(), is_from_lms)) return inside;
  const auto is_learners_top = [&](const Entry& entry) { return is_learners(kit, entry); };
  if (!zipped || std::any_of(inside.begin(), inside.end(), is_learners_top)) return entries;
  // With only one inside, class/alice/ and alice/hw1/ differ in nothing but their words.
  std::set<std::string> students;
  for (const Entry& entry : inside) {
    const Position place = position_of(entry);
    if (!place.is_file || is_archive(place.top)) students.insert(place.top);
  }
  const auto is_nobodys = [](const std::string& name) {
    return !match(
                "(^|[^a-z])(class|submissions?|students|late|batch|section|hw|homework|lab|week|"
                "assignment)([^a-z]|$)",
                lowercase(name))
                .empty();
  };
  return students.size() > 1 ||
                 (students.size() == 1 && is_nobodys(first.top) && !is_nobodys(*students.begin()))
             ? inside
             : entries;
}

Entries unzip_class(const fs::path& zip, const fs::path& scratch) {
  Budget budget = class_budget;
  try {
    Entries entries = unzip(zip, scratch, budget);
    drop_hidden(entries);
    return entries;
  } catch (const Error& error) {
    throw Error("{}: {}", zip.string(), error.what());
  }
}

std::optional<Label> plain_label(const Position& place) {
  if (place.top.empty() || place.top == "..") return std::nullopt;
  if (!place.is_file) return Label{{place.top}};
  if (!is_archive(place.top)) return std::nullopt;
  const fs::path stem = fs::path(place.top).stem();
  return Label{{stem.extension() == ".tar" ? stem.stem() : stem}};
}

// Any zip can have a name like Canvas's, such as kim_2026_01_lab.zip, so most of them must.
bool is_canvas_download(const LmsNames& names, const Entries& entries) {
  int balance = 0;
  for (const Entry& entry : entries) {
    const Position place = position_of(entry);
    const std::optional<Label> label = names.label_of(place.top, place.is_file);
    if (label && label->student.from_canvas && !is_archive(place.top)) return true;
    balance += label && label->student.from_canvas ? 1 : plain_label(place) ? -1 : 0;
  }
  return balance > 0;
}

std::optional<Label> label_of(const LmsNames& names, const Position& place, bool is_canvas) {
  const std::optional<Label> label = names.label_of(place.top, place.is_file);
  return label && (is_canvas || !label->student.from_canvas) ? label : plain_label(place);
}

}  // namespace

std::vector<Submission> read_roster(const Kit& kit, const fs::path& path, const fs::path& scratch,
                                    const fs::path& ignored) {
  if (!fs::exists(path)) throw Error("{} does not exist", path.string());
  const bool zipped = !fs::is_directory(path);
  const Entries entries =
      without_wrapper(kit, zipped ? unzip_class(path, scratch) : listing_of(path, ignored), zipped);

  std::map<std::pair<std::string, std::string>, Submission> students;
  Strings tops;
  for (const Entry& entry : entries) tops.push_back(position_of(entry).top);
  const LmsNames names(tops);
  const bool is_canvas = is_canvas_download(names, entries);
  for (Entry entry : entries) {
    const Position place = position_of(entry);
    if (!place.is_file && is_learners(kit, entry)) {
      throw Error(
          "{} holds {}, so it looks like one student's work. Give a folder that has a "
          "folder or a zip for each student.",
          path.string(), place.top);
    }
    const std::optional<Label> label = label_of(names, place, is_canvas);
    if (!label) {
      fmt::print(stderr, "Skipped {}: it is not a student's folder or zip.\n",
                 printable(entry.name));
      continue;
    }
    Submission& submission = students[{label->student.name, label->student.id}];
    const bool late = submission.student.late || label->student.late;
    submission.student = label->student;
    submission.student.late = late;
    // The prefix becomes a folder, so that the file has its own name and a message has both.
    if (!label->file.empty()) entry.name = place.top + '/' + label->file + place.rest;
    submission.entries.push_back(entry);
  }
  if (students.empty()) throw Error("{} holds no student's folder or zip", path.string());
  std::vector<Submission> roster;
  roster.reserve(students.size());
  const bool are_all_zips = std::all_of(tops.begin(), tops.end(), [](const std::string& top) {
    return is_archive(top) || !LmsNames({}).label_of(top, true);
  });
  const bool have_one_name = students.begin()->first.first == students.rbegin()->first.first;
  for (auto& [name, submission] : students) {
    submission.is_label_in_doubt = submission.student.from_canvas && are_all_zips && have_one_name;
    roster.push_back(std::move(submission));
  }
  return roster;
}

}  // namespace scopelings
