#pragma once

#include "support/arguments.hpp"
#include "support/replay.hpp"

namespace support {

// What a Resource should be like by now, for a sweep to compare the real one with.
struct ResourceModel {
  void start() {
    open = true;
    events.emplace_back("open");
  }
  void stop() {
    if (open) events.emplace_back("close");
    open = false;
  }

  Snapshot snapshot() const { return Snapshot::of_resource(open, &events); }
  std::string shown() const { return snapshot().text(); }
  std::string described() const { return "a resource that is " + shown(); }
  std::string in_brief() const { return open ? "an open resource" : "a closed resource"; }

  bool open = false;
  std::vector<std::string> events;
};

// Sets the flag, and gives the log a history that may well disagree with it.
template <Logged Object>
ResourceModel pick_state(Arguments& arguments, Object& resource) {
  struct Log {
    std::string name;
    Texts events;
  };
  std::vector<Log> logs;
  for (const Texts& events : {Texts{"open"}, Texts{"close"}, Texts{"open", "close"},
                              Texts{"open", "open"}, Texts{"open", "close", "open"},
                              Texts{"open", "close", "open", "close"}, Texts{"open", "a note"}})
    logs.push_back({show(events), events});
  ResourceModel model;
  model.open = arguments.whether("its flag was set by hand");
  model.events = arguments.pick<Log>("its log", {}, logs).events;
  resource.open = model.open;
  *resource.events = model.events;
  return model;
}

}  // namespace support
