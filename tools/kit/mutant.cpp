#include "kit/mutant.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/fields.hpp"
#include "system/process.hpp"

namespace scopelings {
namespace {

struct PatchParts {
  std::string header;
  std::string diff;
};

PatchParts parts_of(const fs::path& patch) {
  const std::string text = '\n' + read_text(patch);
  const std::size_t start = std::min({text.find("\ndiff "), text.find("\n--- "), text.size() - 1});
  return {text.substr(1, start), text.substr(start + 1)};
}

}  // namespace

Mutant read_mutant(const Step& step, const fs::path& patch) {
  Mutant mutant{&step, patch, patch.stem()};
  try {
    const PatchParts parts = parts_of(patch);
    mutant.diff = parts.diff;
    const Fields header(parts.header, patch.filename());
    mutant.mistake = header.required("Mistake");
    mutant.why = header.optional("Why");
    mutant.hunt_hint = header.optional("Hunt-hint");
    mutant.symptom = header.optional("Symptom");
    mutant.caught_by = header.required("Caught-by");
  } catch (const Error& error) {
    mutant.header_error = error.what();
  }
  return mutant;
}

std::vector<Mutant> mutants_of(const Kit& kit, const Step& step) {
  std::vector<Mutant> mutants;
  for (const fs::path& file : entries_of(kit.mutant_folder(step))) {
    if (lowercase(file.extension()) == ".patch") mutants.push_back(read_mutant(step, file));
  }
  return mutants;
}

std::string code_of(const Kit& kit, const Mutant& mutant, const fs::path& scratch) {
  if (mutant.generated()) return mutant.code;
  if (!mutant.header_error.empty()) throw PatchRejected{mutant.header_error};
  const std::string target = kit.shown(kit.solution(*mutant.step));
  const TemporaryFolder copy(scratch);
  write_atomically(copy.path() / target, read_text(kit.root() / target));
  write_atomically(copy.path() / "change", mutant.diff);
  const Finished patched =
      run({{"patch", "-p1", "--force", "--fuzz=0", "--no-backup-if-mismatch", "--input=change"},
           copy.path()});
  if (patched.status == 127) throw Error("checking mutants needs the `patch` program");
  if (!patched.succeeded() || !contains(patched.output, target) ||
      files_below(copy.path()).size() != 2 || !fs::exists(copy.path() / target)) {
    throw PatchRejected{
        fmt::format("It must be a diff of {} as it is now, and of nothing else.\n{}", target,
                    indent(excerpt(patched.output, 4), 2))};
  }
  return read_bytes(copy.path() / target);
}

void record_symptom(const Mutant& mutant, const std::string& symptom) {
  const PatchParts parts = parts_of(mutant.patch);
  const std::string others = trim(Fields(parts.header, mutant.name).text_keeping("Symptom", 0));
  write_if_changed(mutant.patch, fmt::format("{}\nSymptom: {}\n\n{}", others, symptom, parts.diff));
}

}  // namespace scopelings
