// Repair fix1: the log reader. docs/repairs/fix1_log_reader.md says what it must do.
#include "given/log_reader.hpp"

#include <cerrno>
#include <cstdio>
#include <string>
#include <string_view>
#include <system_error>

namespace lifespan {
namespace {

struct Entry {
  std::string_view level;
  std::string_view text;
};

// False if the file has no more lines.
bool read_line(std::FILE* file, std::string& line) {
  line.clear();
  for (int c = std::getc(file); c != EOF; c = std::getc(file)) {
    if (c == '\n') return true;
    line += static_cast<char>(c);
  }
  if (std::ferror(file) != 0) throw std::system_error(errno, std::generic_category(), "read");
  return !line.empty();
}

Entry split(std::string_view line) {
  const std::size_t space = line.find(' ');
  if (space == std::string_view::npos) return {line, ""};
  return {line.substr(0, space), line.substr(space + 1)};
}

void add(const Entry& entry, LogSummary& summary) {
  if (entry.level == "ERROR") {
    ++summary.errors;
    summary.last_error = entry.text;
  } else if (entry.level != "INFO") {
    throw BadLog("unknown level: " + std::string(entry.level));
  }
  ++summary.entries;
}

}  // namespace

LogSummary summarise_log(const std::string& path) {
  std::FILE* const file = std::fopen(path.c_str(), "r");
  if (file == nullptr) throw std::system_error(errno, std::generic_category(), path);

  LogSummary summary;
  std::string line;
  if (!read_line(file, line)) return summary;
  if (line != "#log") {
    std::fclose(file);
    throw BadLog(path + " is not a log");
  }
  while (read_line(file, line)) {
    if (!line.empty()) add(split(line), summary);
  }
  std::fclose(file);
  return summary;
}

}  // namespace lifespan
