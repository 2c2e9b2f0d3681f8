#include "ctest/list.hpp"

#include <cstdlib>

#include "base/error.hpp"
#include "kit/mutant.hpp"

namespace scopelings {
namespace {

std::string add_job(const std::string& name, const char* job, const Step& step,
                    const fs::path& file = {}) {
  return fmt::format("add_job([====[{}]====] {} [====[{}]====] [====[{}]====])\n", name, job,
                     step.id, file.string());
}

std::string learner_jobs(const Kit& kit) {
  const std::string name = chosen_for_ctest(kit);
  const bool hunting = name.starts_with("hunt-") && kit.track(name).empty();
  std::string jobs;
  for (const Step* step : kit.select(hunting ? name.substr(5) : name)) {
    jobs +=
        hunting ? add_job("hunt/" + step->id, "hunt", *step) : add_job(step->id, "answer", *step);
  }
  return jobs;
}

}  // namespace

std::string chosen_for_ctest(const Kit& kit) {
  const char* const chosen = std::getenv("SCOPELINGS_GRADE");
  return chosen != nullptr && *chosen != '\0' ? chosen : kit.main_track();
}

std::string list_for_ctest(const Builder& builder, const std::string& suite) {
  const Kit& kit = builder.kit();
  if (suite == "learner") return learner_jobs(kit);
  const std::string libraries = join(builder.toolchain().libraries, " ");
  const bool has_sqlite = contains(libraries, "sqlite");
  const bool has_zlib = contains(libraries, "/libz.");
  std::string jobs;
  for (const Step* step : kit.all()) {
    if (contains(step->given, "sqlite.cpp") && !has_sqlite) continue;
    if (contains(step->needs, "sqlite") && !has_sqlite) continue;
    if (contains(step->needs, "zlib") && !has_zlib) continue;
    jobs += add_job("solution/" + step->id, "solution", *step);
    for (const Mutant& mutant : mutants_of(kit, *step)) {
      jobs += add_job("mutant/" + step->id + '/' + mutant.name, "mutant", *step, mutant.patch);
    }
    if (suite != "kit") continue;
    for (const char* job : {"complete", "fair-hunt"})
      jobs += add_job(job + ('/' + step->id), job, *step);
    for (const fs::path& file : entries_of(kit.root() / "docs/examples" / step->id)) {
      jobs += add_job("picture/" + step->id, "picture", *step, file);
    }
    for (const fs::path& file : entries_of(kit.root() / "tests/given" / step->id)) {
      if (file.native().ends_with("_test.cpp"))
        jobs += add_job("given/" + file.stem().string(), "given", *step, file);
    }
  }
  return jobs;
}

}  // namespace scopelings
