#pragma once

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

  std::string shown() const { return (open ? "open " : "closed ") + show(events); }
  std::string described() const { return "a resource that is " + shown(); }
  std::string in_brief() const { return open ? "an open resource" : "a closed resource"; }

  bool open = false;
  std::vector<std::string> events;
};

}  // namespace support
