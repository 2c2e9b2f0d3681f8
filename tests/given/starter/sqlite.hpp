// A real SQLite connection, for steps 11 and 15.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct sqlite3;

namespace lifespan {

class DatabaseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using Row = std::vector<std::string>;

// Open from construction to destruction.
class Database {
 public:
  // The default is a database of its own, in memory.
  explicit Database(const std::string& file = ":memory:");

  // Runs one statement, with a value for each ?, and returns its rows. Throws DatabaseError.
  std::vector<Row> execute(const std::string& sql, const Row& values = {});

  bool in_transaction() const;

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace lifespan
