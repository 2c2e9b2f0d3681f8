// Step work4: before and after main. Read docs/work/work4_before_main.md first.
//
// LogFile is in given/log_file.hpp.
//   - log_line(text) writes one line to a LogFile: warehouse-inventory-service #N: text. N counts
//     the program's lines from 1.
//   - The whole program makes just one LogFile, and writes to it only while it exists. It need
//     never be destroyed.
//   - A global in another file can log from its constructor, before main, whichever file is linked
//     first.
//   - A global in another file can log from its destructor, after main, even if it has never logged
//     before.
// Only one thread logs.
#include <string>
#include <string_view>

#include "given/log_file.hpp"

namespace lifespan {
namespace {

// TODO: this is right while main runs. Which of the three can be used too early, or too late?
const std::string prefix = "warehouse-inventory-service #";
int lines_written = 0;
LogFile file;

}  // namespace

void log_line(std::string_view text) {
  std::string line(prefix);
  line += std::to_string(++lines_written) + ": ";
  line += text;
  file.write(line);
}

}  // namespace lifespan
