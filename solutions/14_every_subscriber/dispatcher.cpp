#include <exception>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "given/dispatcher.hpp"

namespace lifespan {

struct Subscriber {
  int id;
  std::string name;
  EventHandler handler;
  bool subscribed = true;
};

// A multimap keeps every entry of a key, in the order of insertion.
struct Registry {
  std::multimap<std::string, std::shared_ptr<Subscriber>> by_type;
  int last_id = 0;
};

Dispatcher::Dispatcher(FailureLog log)
    : log_(std::move(log)), registry_(std::make_shared<Registry>()) {}

Subscription Dispatcher::subscribe(const std::string& type, std::string name,
                                   EventHandler handler) {
  const int id = ++registry_->last_id;
  const auto added =
      std::make_shared<Subscriber>(Subscriber{id, std::move(name), std::move(handler)});
  registry_->by_type.emplace(type, added);
  return {registry_, id};
}

Subscription::~Subscription() {
  const std::shared_ptr<Registry> registry = registry_.lock();
  if (!registry) return;
  for (auto entry = registry->by_type.begin(); entry != registry->by_type.end(); ++entry) {
    const std::shared_ptr<Subscriber> subscriber = entry->second;
    if (subscriber->id != id_) continue;
    subscriber->subscribed = false;
    registry->by_type.erase(entry);
    return;
  }
}

void Dispatcher::publish(const Event& event) {
  // Handlers may change the registry. This copy also keeps each one alive while it runs.
  std::vector<std::shared_ptr<Subscriber>> due;
  const auto [first, last] = registry_->by_type.equal_range(event.type);
  for (auto entry = first; entry != last; ++entry) due.push_back(entry->second);
  std::exception_ptr first_failure;
  for (const auto& subscriber : due) {
    if (!subscriber->subscribed) continue;
    try {
      subscriber->handler(event);
    } catch (...) {
      log_(subscriber->name);
      if (!first_failure) first_failure = std::current_exception();
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace lifespan
