#include "given/sqlite.hpp"

#include <sqlite3.h>

namespace lifespan {

Database::Database(const std::string& file) : connection_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(file.c_str(), &opened);
  connection_.reset(opened);  // Even a failed open leaves something to close.
  if (status != SQLITE_OK) throw DatabaseError(sqlite3_errstr(status));
}

std::vector<Row> Database::execute(const std::string& sql, const Row& values) {
  const auto require = [this](bool succeeded) {
    if (!succeeded) throw DatabaseError(sqlite3_errmsg(connection_.get()));
  };
  sqlite3_stmt* prepared = nullptr;
  require(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, nullptr) == SQLITE_OK);
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);

  int place = 0;
  for (const std::string& value : values) {
    require(sqlite3_bind_text(prepared, ++place, value.c_str(), -1, nullptr) == SQLITE_OK);
  }
  std::vector<Row> rows;
  int status = SQLITE_OK;
  while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
    Row& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
      const unsigned char* const text = sqlite3_column_text(prepared, column);
      row.emplace_back(text, text + sqlite3_column_bytes(prepared, column));
    }
  }
  require(status == SQLITE_DONE);
  return rows;
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

}  // namespace lifespan
