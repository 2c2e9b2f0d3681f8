#pragma once

#include <functional>
#include <memory>
#include <string>

#include "support/callable.hpp"
#include "support/difference.hpp"

namespace support {

// Notes what happened, from any thread. As the state of a Replay it reads "[start a, stop a]".
class Journal {
 public:
  Journal();
  ~Journal();

  void add(const std::string& entry);
  // They add "start a" and "stop a". A trace shows a as held between the two.
  void add_start(const std::string& name);
  void add_stop(const std::string& name);
  void clear();

  std::string text() const;
  // With `word` in front, as in "called [a, b]".
  Snapshot snapshot(const std::string& word = "") const;
  Names entries() const;
  // Until it holds at least `count` entries.
  void wait_for(std::size_t count) const;

  // Adds `entry` each time it is called.
  std::function<void()> adder(const std::string& entry);
  Callable<Snapshot()> state() const;

 private:
  void append(const std::string& entry);

  struct Entries;
  std::unique_ptr<Entries> entries_;
};

}  // namespace support
