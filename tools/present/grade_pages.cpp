#include "present/grade_pages.hpp"

#include <fmt/format.h>

#include "present/page_template.hpp"

namespace scopelings {
namespace {

std::string in_link(const std::string& name) {
  std::string link;
  for (const unsigned char c : name)
    link += c < 0x80 && std::isalnum(c) != 0 ? std::string(1, static_cast<char>(c))
                                             : fmt::format("%{:02X}", c);
  return link;
}

// The title, and what every page says of a student.
Json about(const Grade& grade) {
  return {{"student", grade.student.name},
          {"id", grade.student.id},
          {"late", grade.student.late},
          {"page", in_link(grade.file_name) + ".html"}};
}

Json about(const Item& item) {
  return {{"name", item.name()},   {"anchor", in_link(item.name())},
          {"label", item.label()}, {"title", item.step->title},
          {"file", item.file()},   {"worth", shown_points(item.points)}};
}

Json about(const Item& item, const Mark& mark) {
  Json json = about(item);
  json.update({{"verdict", mark.verdict},
               {"state", replace_all(mark.verdict, "_", " ")},
               {"looks_like", mark.looks_like},
               {"points", shown_points(mark.points(item))},
               {"shows_points", mark.overridden || (!mark.passed() && mark.points(item) > 0)},
               {"overridden", mark.overridden.has_value()},
               {"reason", mark.overridden ? mark.overridden->reason : ""}});
  return json;
}

Json numbered(const std::string& code) {
  Json lines = Json::array();
  for (const std::string& line : split(code, '\n')) lines.push_back({{"text", line}});
  return lines;
}

// Most first, and otherwise in the order given.
Json by_count(const std::vector<Json>& rows) {
  std::multimap<std::size_t, Json, std::greater<>> ranked;
  for (const Json& row : rows) ranked.emplace(row.at("count"), row);
  Json sorted = Json::array();
  for (const auto& [count, row] : ranked) sorted.push_back(row);
  return sorted;
}

Json commonest_mistakes(const Syllabus& syllabus, const std::vector<Grade>& grades) {
  constexpr std::size_t most = 12;
  std::map<std::pair<std::size_t, std::string>, std::size_t> counts;
  for (const Grade& grade : grades) {
    for (std::size_t index = 0; index < grade.marks.size(); ++index) {
      if (!grade.marks[index].looks_like.empty()) ++counts[{index, grade.marks[index].looks_like}];
    }
  }
  std::vector<Json> rows;
  for (const auto& [mistake, count] : counts) {
    rows.push_back(about(syllabus.items[mistake.first]));
    rows.back().update({{"count", count}, {"mistake", mistake.second}});
  }
  Json commonest = by_count(rows);
  while (commonest.size() > most) commonest.erase(most);
  return commonest;
}

std::string step_page(const Kit& kit, const Syllabus& syllabus, const Records& records,
                      const std::vector<Grade>& grades, std::size_t index) {
  const Item& item = syllabus.items[index];
  const Strings solutions{
      without_spaces(as_text(read_if_there(kit.solution_folder(*item.step) / item.file()))),
      without_spaces(as_text(read_if_there(kit.alternative(*item.step))))};
  std::map<std::string, std::size_t> places;
  std::vector<Json> answers;
  for (const Grade& grade : grades) {
    const fs::path file =
        records.sources_of(grade.file_name) / Records::source_name(syllabus, item);
    if (!fs::exists(file)) continue;
    const std::string code = read_bytes(file);
    const std::string bare = without_spaces(code);
    const auto [place, is_new] = places.emplace(digest(bare), answers.size());
    if (is_new)
      answers.push_back(
          {{"lines", numbered(code)}, {"is_copy", !bare.empty() && contains(solutions, bare)}});
    Json& answer = answers[place->second];
    answer["students"].push_back(about(grade));
    answer["students"].back().update(about(item, grade.marks[index]));
    answer["count"] = answer["students"].size();
    answer["looks_like"] = grade.marks[index].looks_like;
  }
  Json page = about(item);
  page.update({{"answers", by_count(answers)}, {"different", answers.size()}});
  return fill_page(kit, "class_step.html", page);
}

}  // namespace

void write_student_page(const Kit& kit, const Syllabus& syllabus, const Records& records,
                        const Grade& grade) {
  const fs::path sources = records.sources_of(grade.file_name);
  Json page = about(grade);
  page.update({{"score", grade.shown_score(syllabus)},
               {"most", shown_points(syllabus.most_points())},
               {"helpers", Json::array()}});
  for (std::size_t index = 0; index < syllabus.items.size(); ++index) {
    const Item& item = syllabus.items[index];
    page["marks"].push_back(about(item, grade.marks[index]));
    const Json lines = numbered(read_if_there(sources / Records::source_name(syllabus, item)));
    page["marks"].back().update({{"feedback", grade.marks[index].feedback},
                                 {"lines", lines},
                                 {"has_code", !lines.empty()}});
  }
  for (const fs::path& file : files_below(sources / "helpers")) {
    page["helpers"].push_back({{"file", file.lexically_relative(sources / "helpers").native()},
                               {"lines", numbered(read_bytes(file))}});
  }
  write_if_changed(records.folder() / "students" / (grade.file_name + ".html"),
                   fill_page(kit, "class_student.html", page));
}

void write_class_pages(const Kit& kit, const Syllabus& syllabus, const Records& records,
                       const std::vector<Grade>& grades) {
  Json columns = Json::array();
  for (std::size_t index = 0; index < syllabus.items.size(); ++index) {
    columns.push_back(about(syllabus.items[index]));
    columns.back()["passes"] = std::count_if(grades.begin(), grades.end(), [&](const Grade& grade) {
      return grade.marks[index].passed();
    });
    write_atomically(records.folder() / "steps" / (syllabus.items[index].name() + ".html"),
                     step_page(kit, syllabus, records, grades, index));
  }
  Json rows = Json::array();
  Json reviews = Json::array();
  for (const Grade& grade : grades) {
    Json row = about(grade);
    for (const std::string& problem : grade.problems()) {
      reviews.push_back(row);
      reviews.back()["problem"] = problem;
    }
    row["score"] = grade.shown_score(syllabus);
    for (std::size_t index = 0; index < grade.marks.size(); ++index)
      row["cells"].push_back(about(syllabus.items[index], grade.marks[index]));
    rows.push_back(std::move(row));
  }
  write_atomically(records.folder() / "class.html",
                   fill_page(kit, "class.html",
                             {{"heading", syllabus.title.empty() ? "The class" : syllabus.title},
                              {"size", grades.size()},
                              {"most", shown_points(syllabus.most_points())},
                              {"columns", columns},
                              {"rows", std::move(rows)},
                              {"reviews", reviews},
                              {"any_reviews", !reviews.empty()},
                              {"mistakes", commonest_mistakes(syllabus, grades)}}));
}

}  // namespace scopelings
