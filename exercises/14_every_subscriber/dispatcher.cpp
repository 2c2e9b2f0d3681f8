// Step 14: every subscriber runs. Read docs/production/14_every_subscriber.md first.
//
// The classes are declared in given/dispatcher.hpp.
//   - publish() runs every handler of the event's type, in the order of subscription.
//   - They all run even if some throw. Each failure is logged under the subscriber's name, and the
//     first exception is rethrown once all have run.
//   - Destroying a Subscription removes just that handler, which is not called again. The handler
//     is destroyed then too, or, if a publish() is under way, by the time the outermost one ends.
//     A Subscription may outlive the dispatcher.
//   - A handler may publish, and may unsubscribe any handler, itself too. One that it subscribes
//     starts with the next event.
// Names need not be unique. A handler may keep state from one call to the next.
#include <exception>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "given/dispatcher.hpp"

namespace lifespan {

struct Registry {
  // TODO: keep the subscribers here.
};

Dispatcher::Dispatcher(FailureLog log)
    : log_(std::move(log)), registry_(std::make_shared<Registry>()) {}

Subscription Dispatcher::subscribe(const std::string& type, std::string name,
                                   EventHandler handler) {
  // TODO: add it, under an id of its own.
  return {registry_, 0};
}

Subscription::~Subscription() {
  // TODO: remove it, if registry_.lock() shows that the registry is still there.
}

void Dispatcher::publish(const Event& event) {
  // TODO: run every handler.
}

}  // namespace lifespan
