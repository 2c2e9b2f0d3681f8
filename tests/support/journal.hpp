#pragma once

#include <functional>
#include <memory>
#include <string>

namespace support {

// Notes what happened, from any thread. As the state of a Replay it reads "[start a, stop a]".
class Journal {
 public:
  Journal();
  ~Journal();

  void add(const std::string& entry);
  void clear();
  std::string text() const;
  // Until it holds at least `count` entries.
  void wait_for(std::size_t count) const;

  // Adds `entry` each time it is called.
  std::function<void()> adder(const std::string& entry);
  std::function<std::string()> state() const;

 private:
  struct Entries;
  std::unique_ptr<Entries> entries_;
};

}  // namespace support
