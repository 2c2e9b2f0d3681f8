// The commands of scopelings-teach. Each returns the program's exit status.
#pragma once

#include <optional>

#include "build/builder.hpp"
#include "submission/syllabus.hpp"

namespace scopelings {

// With no `syllabus`, it holds the whole course.
int init_command(const Kit& kit, const fs::path& folder, bool with_solutions,
                 const Syllabus* syllabus);

// Whatever is left out is as the folder remembers it.
struct GradeOptions {
  fs::path submissions;
  fs::path out;
  std::optional<Syllabus> syllabus;
  fs::path roster;
  bool roster_is_moodles;
  std::string column;
  bool changes_syllabus;
  bool is_latest;
};

int grade_command(const Builder& builder, const Confinement& confinement,
                  const GradeOptions& options);
int questions_command(const Builder& builder, const Confinement& confinement, const fs::path& out);

// `timeout` is the service's, in seconds.
int gradescope_command(const Kit& kit, const fs::path& zip, const Syllabus& syllabus, int timeout);
// What the bundle's scripts call. With an empty `folder`, it only builds what all students share.
int autograde_command(const Builder& builder, const fs::path& folder, const Syllabus& syllabus,
                      int timeout);

struct MutantsOptions {
  bool generate;
  bool record;
  bool as_json;
  fs::path page;  // Empty for none.
};

int mutants_command(const Builder& builder, const Steps& steps, const MutantsOptions& options);

int new_command(const Kit& kit, const std::string& name, const std::string& track);
int verify_command(const Builder& builder, const Step& step);

}  // namespace scopelings
