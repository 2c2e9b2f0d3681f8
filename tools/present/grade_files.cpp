#include "present/grade_files.hpp"

#include "base/error.hpp"
#include "present/json.hpp"

namespace scopelings {
namespace {

constexpr int marks_version = 1;

}  // namespace

Marks load_marks(const fs::path& file) {
  try {
    const Json stored = Json::parse(read_if_there(file));
    if (stored.at("version").get<int>() > marks_version) {
      throw Error("{} was written by a newer scopelings. Choose another --out.", file.string());
    }
    Marks marks;
    for (const auto& [name, mark] : stored.at("marks").items()) {
      marks[name] = {mark.at("verdict"), mark.at("feedback"), mark.at("looks_like"),
                     mark.at("basis")};
    }
    return marks;
  } catch (const Json::exception&) {
    return {};
  }
}

void store_marks(const fs::path& file, const Marks& marks) {
  Json stored{{"version", marks_version}, {"marks", Json::object()}};
  for (const auto& [name, mark] : marks) {
    stored["marks"][name] = {{"verdict", mark.verdict},
                             {"feedback", mark.feedback},
                             {"looks_like", mark.looks_like},
                             {"basis", mark.basis}};
  }
  write_if_changed(file, to_text(stored));
}

std::string gradescope_results(const std::vector<Item>& items, const Grade& grade) {
  const Mark not_reached{"", "The grader ran out of time before it reached this step.\n"};
  Json tests = Json::array();
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Mark& mark = index < grade.marks.size() ? grade.marks[index] : not_reached;
    tests.push_back({{"name", items[index].name()},
                     {"number", std::to_string(index + 1)},
                     {"score", mark.earns_point() ? 1 : 0},
                     {"max_score", 1},
                     {"status", mark.earns_point() ? "passed" : "failed"},
                     {"output", mark.feedback},
                     {"output_format", "text"},
                     {"visibility", "visible"}});
  }
  const char* const review =
      grade.problems.empty() ? "" : " Part of it could not be graded: see below.";
  return to_text({{"score", grade.score()},
                  {"output", fmt::format("{} of {}.{}", grade.score(), items.size(), review)},
                  {"output_format", "text"},
                  {"tests", tests}});
}

}  // namespace scopelings
