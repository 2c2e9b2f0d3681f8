// The log reader of repair fix1. docs/repairs/fix1_log_reader.md has its contract.
#pragma once

#include <stdexcept>
#include <string>

namespace lifespan {

struct LogSummary {
  int entries = 0;
  int errors = 0;
  std::string last_error;
};

class BadLog : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

LogSummary summarise_log(const std::string& path);

}  // namespace lifespan
