#include "analysis/passes.hpp"

#include "build/includes.hpp"

namespace scopelings {
namespace {

std::string contents_below(const fs::path& folder) {
  std::string digests;
  for (const fs::path& file : files_below(folder))
    digests += file.filename().native() + quick_digest(read_if_there(file));
  return digests;
}

// This program, and the code that every step is built with.
std::string common_ground(const Builder& builder) {
  const Kit& kit = builder.kit();
  std::string all = builder.toolchain().identity;
  for (const char* folder : {"tools/harness", "tests/support", "tests/course"})
    all += contents_below(kit.root() / folder);
  return quick_digest(all + contents_below(kit.pristine_given_folder()) + identity_of_program());
}

}  // namespace

PassRecord::PassRecord(const Builder& builder, const Step& step, Subject subject)
    : builder_(builder),
      step_(step),
      subject_(subject),
      file_(builder.cache() / "passes" / ((subject == hunt ? "hunt_" : "") + step.id)),
      own_files_(own_files()),
      kit_files_(kit_files()) {}

bool PassRecord::has_passed() const { return read_sealed(file_) == own_files_ + kit_files_; }

void PassRecord::note(bool passed) const {
  if (passed && own_files() == own_files_) return write_sealed(file_, own_files_ + kit_files_);
  std::error_code none_yet;
  fs::remove(file_, none_yet);
}

// With whatever they include, or would if it were there.
std::string PassRecord::own_files() const {
  const Kit& kit = builder_.kit();
  Strings files;
  Strings folders{"exercises", "exercises/given"};
  for (const Step* other : kit.all()) {
    if (other != &step_ && !step_.builds_on(*other)) continue;
    folders.push_back(kit.shown(kit.exercise_folder(*other)));
    files.push_back(folders.back() + "/step.txt");
    for (const std::string& name : other->given) files.push_back("exercises/given/" + name);
    if (subject_ == answer) files.push_back(kit.shown(kit.answer(*other)));
  }
  if (subject_ == hunt) files.push_back(kit.shown(kit.own_tests(step_)));
  return quick_digest(stamp_lines(places_searched(kit.root(), files, folders), kit.root())) + '\n';
}

std::string PassRecord::kit_files() const {
  static const std::string common = common_ground(builder_);
  const Kit& kit = builder_.kit();
  std::string all = common + contents_below(kit.test_folder(step_));
  if (subject_ == hunt) all += contents_below(kit.mutant_folder(step_));
  for (const Step* other : kit.all()) {
    const bool is_used = other == &step_ || step_.builds_on(*other);
    if (subject_ == hunt && is_used) all += contents_below(kit.solution_folder(*other));
    if (other->builds_on(step_)) all += read_if_there(kit.solution(*other));
  }
  return quick_digest(all);
}

}  // namespace scopelings
