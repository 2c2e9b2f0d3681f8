#include "given/log_file.hpp"

#include <map>

namespace lifespan {
namespace {

struct LogDisk {
  std::string contents;
  std::string misuse;
  // By address, so that a LogFile which does not exist is never read.
  std::map<const LogFile*, bool> is_open;

  void complain(const char* what) {
    if (misuse.empty()) misuse = what;
  }
};

LogDisk& log_disk() {
  static LogDisk& disk = *new LogDisk;
  return disk;
}

}  // namespace

LogFile::LogFile() {
  LogDisk& disk = log_disk();
  if (!disk.is_open.empty()) disk.complain("a second LogFile is made, which empties the log");
  disk.contents.clear();
  disk.is_open[this] = true;
}

LogFile::~LogFile() { log_disk().is_open[this] = false; }

void LogFile::write(std::string_view line) {
  LogDisk& disk = log_disk();
  const auto found = disk.is_open.find(this);
  if (found == disk.is_open.end()) return disk.complain("the LogFile is used before it is made");
  if (!found->second) return disk.complain("the LogFile is used after it is destroyed");
  disk.contents.append(line) += '\n';
}

const std::string& log_contents() { return log_disk().contents; }
const std::string& log_misuse() { return log_disk().misuse; }

}  // namespace lifespan
