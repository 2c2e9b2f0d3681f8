#include "given/calculator.hpp"

#include <sqlite3.h>

namespace lifespan {

Calculator::Calculator() : connection_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(":memory:", &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_FULLMUTEX, nullptr);
  connection_.reset(opened);  // Even a failed open leaves something to close.
  if (status != SQLITE_OK) throw DatabaseError(sqlite3_errstr(status));
}

std::optional<std::int64_t> Calculator::first_number(const std::string& sql) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(connection(), sql.c_str(), -1, &prepared, nullptr) != SQLITE_OK)
    return std::nullopt;
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
  if (sqlite3_step(prepared) != SQLITE_ROW) return std::nullopt;
  return sqlite3_column_int64(prepared, 0);
}

}  // namespace lifespan
