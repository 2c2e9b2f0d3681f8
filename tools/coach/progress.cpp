#include "coach/progress.hpp"

#include "base/error.hpp"
#include "reports/json.hpp"
#include "system/file_lock.hpp"

namespace scopelings {

namespace {

fs::path progress_file(const Kit& kit) { return kit.root() / ".scopelings/progress.json"; }

Json load_progress(const Kit& kit) {
  constexpr int version = 1;
  const fs::path file = progress_file(kit);
  Json progress = Json::parse(read_if_there(file), nullptr, false);
  if (!progress.is_object()) progress = Json::object();
  if (progress["version"].is_number() && progress["version"] > version) {
    throw Error(
        "{} was written by a newer scopelings. Use that one, or delete the file to start "
        "the hints again.",
        kit.shown(file));
  }
  progress["version"] = version;
  if (!progress["hints"].is_object()) progress["hints"] = Json::object();

  return progress;
}

std::size_t level_in(Json& progress, const Step& step) {
  const Json& stored = progress["hints"][step.id];
  return stored.is_number_unsigned() ? std::min(stored.get<std::size_t>(), step.hints.size()) : 0;
}

}  // namespace

std::size_t hint_level(const Kit& kit, const Step& step) {
  Json progress = load_progress(kit);
  return level_in(progress, step);
}

std::size_t raise_hint_level(const Kit& kit, const Step& step) {
  const FileLock lock(progress_file(kit).parent_path() / "progress.lock");
  Json progress = load_progress(kit);
  const std::size_t level = std::min(level_in(progress, step) + 1, step.hints.size());
  progress["hints"][step.id] = level;
  write_atomically(progress_file(kit), to_text(progress));
  return level;
}

}  // namespace scopelings
