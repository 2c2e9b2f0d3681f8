// Another right answer: a stream owns the file, and all of it is read before any is parsed.
#include <fstream>
#include <string>
#include <system_error>
#include <vector>

#include "given/log_reader.hpp"

namespace lifespan {
namespace {

std::vector<std::string> lines_of(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  if (!file.is_open() || file.bad())
    throw std::system_error(std::make_error_code(std::errc::io_error), path);
  return lines;
}

}  // namespace

LogSummary summarise_log(const std::string& path) {
  const std::vector<std::string> lines = lines_of(path);
  if (!lines.empty() && lines.front() != "#log") throw BadLog("no heading");
  LogSummary summary;
  for (std::size_t index = 1; index < lines.size(); ++index) {
    const std::string& line = lines[index];
    if (line.empty()) continue;
    const std::string level = line.substr(0, line.find(' '));
    if (level != "INFO" && level != "ERROR") throw BadLog(line);
    ++summary.entries;
    if (level == "INFO") continue;
    ++summary.errors;
    summary.last_error = line == level ? "" : line.substr(level.size() + 1);
  }
  return summary;
}

}  // namespace lifespan
