#include "classroom/records.hpp"

#include "base/error.hpp"
#include "base/json.hpp"

namespace scopelings {
namespace {

constexpr int records_version = 1;

// A Canvas user stays the same under a new name.
std::string identity_of(const Student& student) {
  return (student.from_canvas ? "" : printable(student.name)) + '/' + student.id;
}

}  // namespace

bool Record::takes(const fs::path& batch, const std::map<std::string, std::string>& files) {
  std::string all;
  for (const auto& [path, content] : files) all += path + content;
  const std::string place = digest(fs::weakly_canonical(batch).native());
  const std::string key = place + digest(all);
  if (contains(handed_in, key) && !handed_in.back().starts_with(place) &&
      !handed_in.back().ends_with(digest(all)))
    return false;
  std::erase(handed_in, key);
  handed_in.push_back(key);
  return true;
}

Records::Records(fs::path folder) : folder_(std::move(folder)) {
  for (const fs::path& file : entries_of(folder_ / "results")) {
    if (file.extension() != ".json") continue;
    const std::string name = file.stem();
    names_[identity_of(students_[name] = load(name).student)] = name;
    taken_.insert(lowercase(name));
  }
}

std::string Records::enrol(const Student& student) {
  constexpr std::size_t longest = 120;
  const std::string whole = student.name + (student.id.empty() ? "" : '_' + student.id);
  std::string name = printable(whole.substr(0, longest));
  for (char& c : name) c = contains("/\\:*?\"<>|\t\n", {&c, 1}) ? '_' : c;
  if (name.starts_with('.')) name[0] = '_';
  // Two names that are not UTF-8 can look the same.
  const auto known = is_utf8(student.name) ? names_.find(identity_of(student)) : names_.end();
  if (known != names_.end()) {
    name = known->second;
  } else if (name != whole || !taken_.insert(lowercase(name)).second) {
    name += fmt::format("_{:.8}", digest(student.name + '/' + student.id));
  }
  students_[name] = student;
  students_[name].name = printable(student.name);
  return name;
}

// Those results do not say whose they are, but the feedback beside them does.
Student Records::student_of_first_release(const std::string& name) const {
  const Strings heading =
      match("^([^\n]*): [0-9.]+ of [0-9]", read_if_there(folder_ / "feedback" / (name + ".txt")));
  Student student{heading.empty() ? name : heading[1]};
  const Strings id = match("^.*_([0-9]+)(_[0-9a-f]{8})?$", name);
  if (student.name.starts_with("anon_") && name == student.name + '_' + student.name) {
    return {student.name, student.name, true};
  }
  if (student.name != name && !id.empty()) student.id = id[1];
  student.from_canvas = !student.id.empty() && fs::exists(folder_ / "canvas.csv");
  return student;
}

Record Records::load(const std::string& name) const {
  const fs::path file = folder_ / "results" / (name + ".json");
  try {
    const Json stored = Json::parse(read_if_there(file));
    if (stored.at("version").get<int>() > records_version)
      throw Error("{} was written by a newer scopelings. Choose another --out.", file.string());
    Record record{stored.contains("student") ? Student{stored.at("student"), stored.at("id"),
                                                       stored.at("from_canvas"), stored.at("late")}
                                             : student_of_first_release(name)};
    record.handed_in = stored.value("handed_in", Strings{});
    for (const auto& [item, mark] : stored.at("marks").items()) {
      const std::string feedback = mark.at("feedback");
      record.marks[item] = {
          mark.at("verdict"),
          feedback,
          mark.at("looks_like"),
          mark.at("basis"),
          mark.value("share", 0.0),
          mark.value("problem", join(words_of(between(feedback, "NEEDS REVIEW:", "\f")), " ")),
          mark.value("standard", "")};
    }
    return record;
  } catch (const Json::exception&) {
    return {student_of_first_release(name)};
  }
}

void Records::store(const std::string& name, const Record& record) const {
  const Student& student = record.student;
  Json stored{{"version", records_version}, {"student", student.name},
              {"id", student.id},           {"from_canvas", student.from_canvas},
              {"late", student.late},       {"handed_in", record.handed_in},
              {"marks", Json::object()}};
  for (const auto& [item, mark] : record.marks) {
    stored["marks"][item] = {{"verdict", mark.verdict},       {"feedback", mark.feedback},
                             {"looks_like", mark.looks_like}, {"basis", mark.basis},
                             {"share", mark.share},           {"problem", mark.problem},
                             {"standard", mark.standard}};
  }
  write_if_changed(folder_ / "results" / (name + ".json"), to_text(stored));
}

fs::path Records::source_name(const Syllabus& syllabus, const Item& item) {
  const auto has_its_name = [&](const Item& other) { return other.file() == item.file(); };
  const bool is_shared =
      std::count_if(syllabus.items.begin(), syllabus.items.end(), has_its_name) > 1;
  return is_shared ? item.step->id + '_' + item.file() : item.file();
}

void Records::store_sources(const std::string& name, const Kit& kit, const Syllabus& syllabus,
                            const Work& work) const {
  fs::remove_all(sources_of(name));
  for (const Item& item : syllabus.items) {
    const SubmittedFile& file = work.at(item.name());
    if (!is_attempt(kit, item, file)) continue;
    write_atomically(sources_of(name) / source_name(syllabus, item), *file.content);
    for (const auto& [path, content] : file.helpers)
      write_atomically(sources_of(name) / "helpers" / path, content);
  }
}

}  // namespace scopelings
