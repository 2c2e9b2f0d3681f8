// For step work4. A LogFile only pretends to be a file, and notes each misuse where a real one
// might crash.
#pragma once

#include <string>
#include <string_view>

namespace lifespan {

class LogFile {
 public:
  LogFile();   // Opens the file, which empties it.
  ~LogFile();  // Closes it.
  LogFile(const LogFile&) = delete;
  LogFile& operator=(const LogFile&) = delete;

  // Adds the newline itself. Nothing is held back, so a file that is never closed loses nothing.
  void write(std::string_view line);
};

// You write this.
void log_line(std::string_view text);

// For tests. These work at any time, before and after main too.
const std::string& log_contents();
// The first misuse of a LogFile, or "".
const std::string& log_misuse();
// If it is set, each Straggler calls it from its destructor. A test can log from there.
inline void (*after_main)() = nullptr;

// The program's other files have globals of these two types.
struct Greeter {
  Greeter() { log_line("hello"); }
};

struct Straggler {
  ~Straggler() {
    if (after_main != nullptr) after_main();
  }
};

}  // namespace lifespan
