#include <exception>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "given/dispatcher.hpp"

namespace lifespan {

// One map by id, which is the order of subscription. The loop finds its place anew each time.
struct Registry {
  struct Entry {
    std::string type;
    std::string name;
    std::shared_ptr<EventHandler> handler;
  };
  std::map<int, Entry> entries;
  int next_id = 0;
};

Dispatcher::Dispatcher(FailureLog log) : log_(std::move(log)), registry_(new Registry) {}

Subscription Dispatcher::subscribe(const std::string& type, std::string name,
                                   EventHandler handler) {
  registry_->entries[registry_->next_id] = {type, std::move(name),
                                            std::make_shared<EventHandler>(std::move(handler))};
  return {registry_, registry_->next_id++};
}

Subscription::~Subscription() {
  if (const auto registry = registry_.lock()) registry->entries.erase(id_);
}

void Dispatcher::publish(const Event& event) {
  std::vector<std::pair<std::string, std::exception_ptr>> failures;
  for (int id = 0, end = registry_->next_id; id < end; ++id) {
    const auto found = registry_->entries.find(id);
    if (found == registry_->entries.end() || found->second.type != event.type) continue;
    const Registry::Entry entry = found->second;
    try {
      (*entry.handler)(event);
    } catch (...) {
      failures.emplace_back(entry.name, std::current_exception());
    }
  }
  for (const auto& failure : failures) log_(failure.first);
  if (!failures.empty()) std::rethrow_exception(failures.front().second);
}

}  // namespace lifespan
