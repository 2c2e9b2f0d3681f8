// The instructor's commands. Each returns the program's exit status.
#pragma once

#include "classroom/examiner.hpp"

namespace scopelings {

int init_command(const Kit& kit, const fs::path& folder, bool with_solutions);

struct GradeOptions {
  fs::path submissions;
  fs::path out;
  Syllabus syllabus;
  bool no_sandbox = false;
  std::string assignment = "scopelings";
};

int grade_command(const Builder& builder, const GradeOptions& options);

int gradescope_command(const Kit& kit, const fs::path& zip, const Syllabus& syllabus);
// What the bundle's scripts call. With an empty `folder`, it only builds what all students share.
int autograde_command(const Builder& builder, const fs::path& folder, const Syllabus& syllabus);

}  // namespace scopelings
