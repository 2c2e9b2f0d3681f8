#include <string>
#include <string_view>

#include "given/log_file.hpp"

namespace lifespan {
namespace {

// No code runs to make these two or to destroy them, so they can be used at any time.
constexpr std::string_view prefix = "warehouse-inventory-service #";
constinit int lines_written = 0;

// Made on first use. It is never destroyed, on purpose: any global's destructor may still log.
LogFile& log_file() {
  static LogFile& file = *new LogFile;
  return file;
}

}  // namespace

void log_line(std::string_view text) {
  std::string line(prefix);
  line += std::to_string(++lines_written) + ": ";
  line += text;
  log_file().write(line);
}

}  // namespace lifespan
