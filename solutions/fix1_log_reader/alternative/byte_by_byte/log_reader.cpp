// Another right answer: it has no buffer, so each byte is a system call.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "given/log_reader.hpp"

namespace lifespan {
namespace {

class Lines {
 public:
  explicit Lines(const std::string& path) : file_(::open(path.c_str(), O_RDONLY)) {
    if (file_ == -1) throw std::system_error(errno, std::generic_category(), path);
  }
  ~Lines() { ::close(file_); }
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;

  bool read(std::string& line) const {
    line.clear();
    for (char byte = 0;; line += byte) {
      const ssize_t count = ::read(file_, &byte, 1);
      if (count == -1) throw std::system_error(errno, std::generic_category(), "read");
      if (count == 0) return !line.empty();
      if (byte == '\n') return true;
    }
  }

 private:
  int file_;
};

}  // namespace

LogSummary summarise_log(const std::string& path) {
  const Lines lines(path);
  LogSummary summary;
  std::string line;
  if (lines.read(line) && line != "#log") throw BadLog("no heading");
  while (lines.read(line)) {
    if (line.empty()) continue;
    const std::string level = line.substr(0, line.find(' '));
    if (level != "INFO" && level != "ERROR") throw BadLog(line);
    ++summary.entries;
    if (level == "INFO") continue;
    ++summary.errors;
    summary.last_error = line.erase(0, level.size() + 1);
  }
  return summary;
}

}  // namespace lifespan
