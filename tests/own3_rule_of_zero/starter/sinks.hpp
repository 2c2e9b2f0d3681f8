// Step own3: the rule of zero. Read docs/ownership/own3_rule_of_zero.md first.
//
// A Sink takes lines of a log. The two kinds write correctly already, and release nothing. Mend
// that with no destructor, copy or move in FileSink or TableSink.
//   - FileSink(path) opens a file to append to, and write adds a line at once. Each throws
//     std::system_error if it fails.
//   - TableSink(path) opens a database that has a table lines(text), and write adds a row. Each
//     throws DatabaseError if it fails, and a later write can still work.
//   - A sink releases all that it holds when it is destroyed, or when its constructor throws.
//   - A sink that is destroyed through a std::unique_ptr<Sink> releases all that it holds, too.
//   - Both kinds can be moved, by construction and by assignment, and the moves are noexcept. The
//     target then writes where the source did. What it held before is released, at the latest when
//     the source is destroyed.
//   - Neither kind can be copied.
#pragma once

#include <sqlite3.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <system_error>

#include "given/sqlite.hpp"

namespace lifespan {

class Sink {
 public:
  virtual void write(const std::string& line) = 0;

  // TODO: a sink may be destroyed through a pointer to this class.
};

class FileSink : public Sink {
 public:
  explicit FileSink(const std::string& path) : file_(std::fopen(path.c_str(), "a")) {
    if (file_ == nullptr) throw std::system_error(errno, std::generic_category(), path);
  }

  void write(const std::string& line) override {
    if (std::fprintf(file_, "%s\n", line.c_str()) < 0 || std::fflush(file_) != 0) {
      throw std::system_error(errno, std::generic_category(), "write");
    }
  }

 private:
  std::FILE* file_;  // TODO: nothing calls std::fclose.
};

class TableSink : public Sink {
 public:
  explicit TableSink(const std::string& path) {
    const int status = sqlite3_open(path.c_str(), &database_);
    if (status != SQLITE_OK) throw DatabaseError(sqlite3_errstr(status));

    if (sqlite3_prepare_v2(database_, sql, -1, &insert_, nullptr) != SQLITE_OK) {
      throw DatabaseError(sqlite3_errmsg(database_));
    }
  }

  void write(const std::string& line) override {
    sqlite3_reset(insert_);
    const int bound = sqlite3_bind_text(insert_, 1, line.c_str(), -1, SQLITE_TRANSIENT);
    if (bound != SQLITE_OK) throw DatabaseError(sqlite3_errstr(bound));
    if (sqlite3_step(insert_) != SQLITE_DONE) throw DatabaseError(sqlite3_errmsg(database_));
  }

 private:
  static constexpr const char* sql = "INSERT INTO lines(text) VALUES (?)";

  // TODO: nothing calls sqlite3_close_v2 or sqlite3_finalize.
  sqlite3* database_ = nullptr;
  sqlite3_stmt* insert_ = nullptr;
};

}  // namespace lifespan
