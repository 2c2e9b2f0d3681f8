// What grading keeps in its folder: results/ for the next run, and sources/ for reading.
#pragma once

#include <set>

#include "classroom/work.hpp"

namespace scopelings {

struct Record {
  Student student{};
  Marks marks{};
  Strings handed_in{};  // Each submission that was graded, oldest first.

  // Notes `files` as the newest, unless they were graded from `batch` before, and a submission in
  // another batch has replaced them since.
  bool takes(const fs::path& batch, const std::map<std::string, std::string>& files);
};

class Records {
 public:
  // Lists the students of earlier runs.
  explicit Records(fs::path folder);

  const fs::path& folder() const { return folder_; }
  // By the name of their files.
  const std::map<std::string, Student>& students() const { return students_; }
  // Gives the name of the student's files: safe, lasting, and unlike any other in any letter case.
  std::string enrol(const Student& student);

  // No marks if the file is missing or damaged: those steps are just graded again.
  Record load(const std::string& name) const;
  void store(const std::string& name, const Record& record) const;

  fs::path sources_of(const std::string& name) const { return folder_ / "sources" / name; }
  void store_sources(const std::string& name, const Kit& kit, const Syllabus& syllabus,
                     const Work& work) const;
  // Where store_sources() puts an item's own file, below sources_of().
  static fs::path source_name(const Syllabus& syllabus, const Item& item);

 private:
  Student student_of_first_release(const std::string& name) const;

  fs::path folder_;
  std::map<std::string, Student> students_;
  std::map<std::string, std::string> names_;  // By what tells one student from another.
  std::set<std::string> taken_;
};

}  // namespace scopelings
