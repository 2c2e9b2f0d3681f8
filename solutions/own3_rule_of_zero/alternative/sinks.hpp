#pragma once

#include <cerrno>
#include <fstream>
#include <memory>
#include <string>
#include <system_error>

#include "given/sqlite.hpp"

namespace lifespan {

class Sink {
 public:
  virtual ~Sink() = default;
  virtual void write(const std::string& line) = 0;
};

// Both are made of owners that exist already.
class FileSink final : public Sink {
 public:
  explicit FileSink(const std::string& path)
      : out_(std::make_unique<std::ofstream>(path, std::ios::app)) {
    require_good();
  }

  void write(const std::string& line) override {
    *out_ << line << '\n' << std::flush;
    require_good();
  }

 private:
  void require_good() const {
    if (!*out_) throw std::system_error(errno, std::system_category());
  }

  std::unique_ptr<std::ofstream> out_;
};

class TableSink final : public Sink {
 public:
  explicit TableSink(const std::string& path) : database_(path) {
    database_.execute("SELECT text FROM lines LIMIT 0");
  }

  void write(const std::string& line) override {
    database_.execute("INSERT INTO lines(text) VALUES (?)", {line});
  }

 private:
  Database database_;
};

}  // namespace lifespan
