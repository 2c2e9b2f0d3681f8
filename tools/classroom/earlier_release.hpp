// Opens an output folder of 0.1.0 or 0.2.0, which has a result for each student and no syllabus.
#pragma once

#include "classroom/assignment.hpp"
#include "classroom/outputs.hpp"
#include "classroom/records.hpp"

namespace scopelings {

class EarlierFolder {
 public:
  EarlierFolder(const Kit& kit, fs::path out);

  bool has_results() const { return !results_.empty(); }
  // The steps and the highest score in its grades.csv.
  bool was_graded_by(const Syllabus& syllabus) const;
  // Throws an Error unless the folder shows that each step was a point, with no private test.
  Syllabus syllabus() const;
  // Moodle's worksheet, and the name of Canvas's column.
  void recall_options(Assignment& assignment) const;
  // Each result becomes a hand-in, whose marks stand under `syllabus` unless that `is_changed`.
  // The files themselves go to assignment/earlier/.
  void convert(const Syllabus& syllabus, bool is_changed, Records& records, Outputs& outputs) const;

 private:
  Label label_of(const fs::path& result) const;
  bool was_under_review(const Label& label, const std::string& item) const;

  const Kit& kit_;
  fs::path out_;
  Paths results_;
  std::vector<Strings> grades_;  // grades.csv, with its headings.
  Strings items_;
};

}  // namespace scopelings
