// Another right answer: one general guard, a map for the order, and two counts.
#include <exception>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "given/upgrader.hpp"

namespace lifespan {
namespace {

class AtExit {
 public:
  [[nodiscard]] explicit AtExit(std::function<void()> action) : action_(std::move(action)) {}
  ~AtExit() { action_(); }
  AtExit(const AtExit&) = delete;
  AtExit& operator=(const AtExit&) = delete;

 private:
  std::function<void()> action_;
};

}  // namespace

int upgrade(Site& site, const std::vector<Migration>& migrations) {
  std::map<int, const Migration*> pending;
  for (const Migration& migration : migrations) {
    if (migration.version > site.version()) pending[migration.version] = &migration;
  }
  const bool is_ours = !pending.empty() && !site.in_maintenance();
  int begun = 0;
  int committed = 0;
  const AtExit tidy([&] {
    if (begun > committed) site.roll_back();
    if (is_ours) site.set_maintenance(false);
  });
  if (is_ours) site.set_maintenance(true);
  for (const auto& [version, migration] : pending) {
    try {
      site.begin();
      ++begun;
      migration->run();
      site.commit(version);
      ++committed;
    } catch (const std::exception& error) {
      site.log(std::to_string(version).append(": ").append(error.what()));
      std::rethrow_exception(std::current_exception());
    }
  }
  return committed;
}

}  // namespace lifespan
