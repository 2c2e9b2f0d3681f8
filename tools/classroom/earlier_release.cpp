#include "classroom/earlier_release.hpp"

#include "base/error.hpp"
#include "marking/examiner.hpp"
#include "reports/json.hpp"

namespace scopelings {
namespace {

constexpr std::size_t first_item_column = 4;  // After student, id, score and max_score.

// Empty if it is damaged.
Json earlier_result(const fs::path& file) {
  Json json = Json::parse(read_if_there(file), nullptr, false);
  if (!json.is_object()) return Json::object();
  if (json.value("version", 1) > 1)
    throw Error("{} was written by a newer scopelings. Choose another --out.", file.string());
  return json;
}

Mark earlier_mark(const Json& json) {
  const std::string feedback = json.value("feedback", "");
  return {outcome_named(json.value("verdict", "")),
          json.value("share", 0.0),
          json.value("problem", join(words_of(between(feedback, "NEEDS REVIEW:", "\f")), " ")),
          feedback,
          json.value("looks_like", ""),
          json.value("standard", "")};
}

// As they lay in exercises/.
Entries earlier_sources(const Kit& kit, const fs::path& folder, const Marks& marks) {
  Entries files;
  for (const Item& item : syllabus_of_tracks(kit, kit.tracks(), true).items) {
    for (const std::string& name : {item.file(), item.step->id + '_' + item.file()}) {
      if (marks.contains(item.name()) && fs::is_regular_file(folder / name))
        files.push_back({"exercises/" + item.step->id + '/' + item.file(), folder / name});
    }
  }
  for (const fs::path& file : files_below(folder / "helpers"))
    files.push_back({"exercises" / file.lexically_relative(folder / "helpers"), file});
  return files;
}

}  // namespace

EarlierFolder::EarlierFolder(const Kit& kit, fs::path out) : kit_(kit), out_(std::move(out)) {
  for (const fs::path& file : entries_of(out_ / "results")) {
    if (file.extension() != ".json" || file.filename().native().starts_with("._") ||
        is_record(file))
      continue;
    earlier_result(file);  // So that a newer one is refused before anything is written.
    results_.push_back(file);
  }
  if (results_.empty()) return;
  grades_ = grades_in(out_);
  for (const Item& item : syllabus_of_tracks(kit, kit.tracks(), true).items) {
    if (!grades_.empty() && contains(grades_[0], item.name())) items_.push_back(item.name());
  }
}

bool EarlierFolder::was_graded_by(const Syllabus& syllabus) const {
  Strings names;
  for (const Item& item : syllabus.items) names.push_back(item.name());
  return items_.empty() || grades_.size() < 2 ||
         (names == items_ && shown_points(points_in(grades_[1][first_item_column - 1])) ==
                                 shown_points(syllabus.most_points()));
}

Syllabus EarlierFolder::syllabus() const {
  Syllabus syllabus = syllabus_of_tracks(kit_, kit_.tracks(), true);
  std::erase_if(syllabus.items, [&](const Item& item) { return !contains(items_, item.name()); });
  const std::string title = between(read_if_there(out_ / "class.html"), "<title>scopelings: ", "<");
  bool is_plain = !items_.empty() && was_graded_by(syllabus) &&
                  (title.empty() || lowercase(title) == "the class");
  for (const fs::path& file : files_below(out_ / "feedback"))
    is_plain &= match("\nPoints: [0-9]|private checks failed", read_if_there(file)).empty();
  if (is_plain) return syllabus;
  throw Error(
      "{} is from an earlier release, which did not keep its syllabus. Give that once more, as "
      "--syllabus FILE or --track NAME.",
      out_.string());
}

void EarlierFolder::recall_options(Assignment& assignment) const {
  const fs::path worksheet = out_ / "moodle.csv";
  if (assignment.roster.text.empty() && fs::exists(worksheet))
    assignment.roster = read_roster(read_text(worksheet), worksheet);
  const fs::path import = out_ / "canvas.csv";
  if (!assignment.column.empty() || !fs::exists(import)) return;
  const std::vector<Strings> rows = read_csv(read_text(import), import).rows;
  if (!rows.empty() && rows[0].back() != "scopelings") assignment.column = as_typed(rows[0].back());
}

// Those of 0.1.0 do not say whose they are, but the feedback beside them does.
Label EarlierFolder::label_of(const fs::path& result) const {
  const Json json = earlier_result(result);
  const std::string file = result.stem();
  Label label{Lms::none, json.value("student", ""), json.value("id", ""),
              json.value("late", false)};
  bool is_from_canvas = json.value("from_canvas", false);
  if (!json.contains("student")) {
    const Strings heading = match("^([^\n]*): [0-9.]+ of [0-9]",
                                  as_text(read_if_there(out_ / "feedback" / (file + ".txt"))));
    label.name = heading.empty() ? file : heading[1];
    const Strings id = match("^.*_([0-9]+)(_[0-9a-f]{8})?$", file);
    if (label.name != file && !id.empty()) label.id = id[1];
    if (label.name.starts_with("anon_") && file == label.name + '_' + label.name)
      return {Lms::canvas, label.name, label.name};
    is_from_canvas = !label.id.empty() && fs::exists(out_ / "canvas.csv");
  }
  // As read_batch() tells apart names that are not UTF-8.
  if (const Strings suffix = match("_([0-9a-f]{8})$", file);
      !suffix.empty() && contains(label.name, "??"))
    label.name += ' ' + suffix[1];
  label.lms = is_from_canvas ? Lms::canvas : label.id.empty() ? Lms::none : Lms::moodle;
  return label;
}

// A result that was held to older tests than the rest says so nowhere else.
bool EarlierFolder::was_under_review(const Label& label, const std::string& item) const {
  const std::size_t column =
      grades_.empty() ? no_column : column_of(grades_[0], ('^' + item + '$').c_str());
  return column != no_column &&
         std::any_of(grades_.begin(), grades_.end(), [&](const Strings& row) {
           return as_typed(row[0]) == label.name && row[1] == label.id &&
                  row[column] == "needs review";
         });
}

void EarlierFolder::convert(const Syllabus& syllabus, bool is_changed, Records& records,
                            Outputs& outputs) const {
  for (const fs::path& result : results_) {
    const std::string file = result.stem();
    Record record{{.label = label_of(result)}};
    const Json marks = earlier_result(result).value("marks", Json::object());
    for (const auto& [item, mark] : marks.items()) record.inherited[item] = earlier_mark(mark);
    for (const Item& item : syllabus.items) {
      const auto [place, was_missing] = record.inherited.try_emplace(item.name(), ungraded_mark());
      Mark& mark = place->second;
      const bool is_stale = was_under_review(record.hand_in.label, item.name());
      // A new release may have more tests, and must not move a grade by that.
      if (!is_stale && (!is_changed || mark.basis.empty()))
        mark.basis = standard_of(kit_, syllabus, item);
      if (is_stale && mark.outcome != Outcome::needs_review) mark = ungraded_mark();
    }
    record.contents.files = earlier_sources(kit_, out_ / "sources" / file, record.inherited);
    records.keep(std::move(record));

    Paths written{"canvas.csv", "feedback/" + file + ".txt", "students/" + file + ".html"};
    for (const std::string& item : items_) written.emplace_back("steps/" + item + ".html");
    for (const fs::path& source : files_below(out_ / "sources" / file))
      written.push_back(source.lexically_relative(out_));
    outputs.adopt(written);
    fs::create_directories(out_ / "assignment/earlier");
    fs::rename(result, out_ / "assignment/earlier" / result.filename());
  }
}

}  // namespace scopelings
