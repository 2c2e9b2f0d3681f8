#include "classroom/assignment.hpp"

#include "base/error.hpp"
#include "reports/json.hpp"

namespace scopelings {
namespace {

constexpr int assignment_version = 2;

fs::path assignment_file(const fs::path& out) { return out / "assignment/assignment.json"; }

}  // namespace

Assignment read_assignment(const Kit& kit, const fs::path& out) {
  const fs::path file = assignment_file(out);
  if (!fs::exists(file)) return {};
  try {
    const Json json = Json::parse(read_bytes(file));
    if (json.at("version").get<int>() > assignment_version)
      throw Error("{} was written by a newer scopelings. Choose another --out.", file.string());
    const std::string roster = json.at("roster");
    return {syllabus_in(kit, json.at("syllabus"), file),
            roster.empty() ? Roster{} : read_roster(roster, file), json.at("column"),
            json.at("shown"), json.at("overrides")};
  } catch (const Json::exception&) {
    throw Error("{} is damaged. Delete it, and give the syllabus and the roster again.",
                file.string());
  }
}

void store_assignment(const Assignment& assignment, const fs::path& out) {
  const Syllabus& syllabus = *assignment.syllabus;
  const fs::path file = assignment_file(out);
  // A folder for each version, so that an interruption leaves the old tests or the new, whole.
  const std::string secrets = "private-" + digest(rules_of(syllabus));
  for (const auto& [path, content] : secrets_of(syllabus))
    write_if_changed(file.parent_path() / secrets / path, content);
  write_if_changed(file, to_text({{"version", assignment_version},
                                  {"syllabus", text_of(syllabus, secrets)},
                                  {"roster", assignment.roster.text},
                                  {"column", assignment.column},
                                  {"shown", assignment.shown},
                                  {"overrides", assignment.bindings}}));
  for (const fs::path& old : entries_of(file.parent_path())) {
    if (old.filename().native().starts_with("private-") && old.filename() != secrets)
      fs::remove_all(old);
  }
}

}  // namespace scopelings
