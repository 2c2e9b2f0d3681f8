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
  virtual ~Sink() = default;

 protected:
  // For the derived classes only: assigning one Sink& to another would do half the job.
  Sink() = default;
  Sink(const Sink&) = default;
  Sink& operator=(const Sink&) = default;
};

class FileSink : public Sink {
 public:
  explicit FileSink(const std::string& path) : file_(std::fopen(path.c_str(), "a")) {
    if (file_ == nullptr) throw std::system_error(errno, std::generic_category(), path);
  }

  void write(const std::string& line) override {
    if (std::fprintf(file_.get(), "%s\n", line.c_str()) < 0 || std::fflush(file_.get()) != 0) {
      throw std::system_error(errno, std::generic_category(), "write");
    }
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::unique_ptr<std::FILE, Close> file_;
};

class TableSink : public Sink {
 public:
  explicit TableSink(const std::string& path) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open(path.c_str(), &opened);
    database_.reset(opened);  // Even a failed open leaves something to close.
    if (status != SQLITE_OK) throw DatabaseError(sqlite3_errstr(status));

    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(opened, sql, -1, &prepared, nullptr) != SQLITE_OK) {
      throw DatabaseError(sqlite3_errmsg(opened));
    }
    insert_.reset(prepared);
  }

  void write(const std::string& line) override {
    sqlite3_reset(insert_.get());
    const int bound = sqlite3_bind_text(insert_.get(), 1, line.c_str(), -1, SQLITE_TRANSIENT);
    if (bound != SQLITE_OK) throw DatabaseError(sqlite3_errstr(bound));
    if (sqlite3_step(insert_.get()) != SQLITE_DONE)
      throw DatabaseError(sqlite3_errmsg(database_.get()));
  }

 private:
  static constexpr const char* sql = "INSERT INTO lines(text) VALUES (?)";

  struct Release {
    // Assignment replaces the database before its statement, which plain sqlite3_close refuses.
    void operator()(sqlite3* database) const { sqlite3_close_v2(database); }
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
  };

  std::unique_ptr<sqlite3, Release> database_;
  std::unique_ptr<sqlite3_stmt, Release> insert_;
};

}  // namespace lifespan
