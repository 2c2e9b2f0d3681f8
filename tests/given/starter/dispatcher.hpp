// Step 14. You write what is only declared here, in exercises/14_every_subscriber/dispatcher.cpp.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "given/event.hpp"

namespace lifespan {

// Who is subscribed to what. How it keeps them is up to you.
struct Registry;

// Keeps one handler subscribed for as long as it lives. It can be moved but not copied.
class Subscription {
 public:
  // A moved-from weak_ptr is empty, so a moved-from Subscription has nothing to undo.
  Subscription(Subscription&&) noexcept = default;
  ~Subscription();

 private:
  friend class Dispatcher;
  Subscription(std::weak_ptr<Registry> registry, int id)
      : registry_(std::move(registry)), id_(id) {}

  std::weak_ptr<Registry> registry_;
  int id_;
};

// For one thread.
class Dispatcher {
 public:
  // Told the name of each subscriber that throws. It does not throw itself.
  using FailureLog = std::function<void(const std::string& subscriber)>;

  explicit Dispatcher(FailureLog log);

  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  [[nodiscard]] Subscription subscribe(const std::string& type, std::string name,
                                       EventHandler handler);
  void publish(const Event& event);

 private:
  FailureLog log_;
  std::shared_ptr<Registry> registry_;
};

}  // namespace lifespan
