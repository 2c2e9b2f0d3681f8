#include "kit/progress.hpp"

#include "base/error.hpp"
#include "base/json.hpp"

namespace scopelings {

std::size_t raise_hint_level(const Kit& kit, const Step& step) {
  constexpr int version = 1;
  const fs::path file = kit.root() / ".scopelings/progress.json";
  const FileLock lock(file.parent_path() / "progress.lock");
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

  Json& stored = progress["hints"][step.id];
  const std::size_t seen = stored.is_number_unsigned() ? stored.get<std::size_t>() : 0;
  const std::size_t level = seen < step.hints.size() ? seen + 1 : step.hints.size();
  stored = level;
  write_atomically(file, to_text(progress));
  return level;
}

}  // namespace scopelings
