#pragma once

#include <termios.h>

#include <chrono>

namespace scopelings {

// While it lives, the terminal hands over each key at once and does not echo it.
class Keyboard {
 public:
  static constexpr char no_key = '\0';
  static constexpr char closed = '\x04';  // Ctrl-D, or a terminal that has gone.

  Keyboard();
  ~Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;

  char read_key(std::chrono::milliseconds patience);

 private:
  termios original_{};
  termios single_keys_{};
};

}  // namespace scopelings
