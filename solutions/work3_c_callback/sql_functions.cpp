#include <sqlite3.h>

#include <exception>
#include <memory>
#include <utility>

#include "given/calculator.hpp"

namespace lifespan {
namespace {

// All that a callback can reach.
struct Lent {
  SqlFunction function;
  std::exception_ptr& thrown;
};

// SQLite is C, so nothing may be thrown out of these two.
void call(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) noexcept {
  Lent& lent = *static_cast<Lent*>(sqlite3_user_data(context));
  try {
    sqlite3_result_int64(context, lent.function(sqlite3_value_int64(arguments[0])));
  } catch (...) {
    lent.thrown = std::current_exception();
    sqlite3_result_error(context, "a function threw", -1);
  }
}

void destroy(void* user_data) noexcept { delete static_cast<Lent*>(user_data); }

}  // namespace

void Calculator::define(const std::string& name, SqlFunction function) {
  auto lent = std::make_unique<Lent>(Lent{std::move(function), thrown_});
  // SQLite owns it from this call on, and calls destroy() even if it refuses.
  const int status = sqlite3_create_function_v2(connection(), name.c_str(), 1, SQLITE_UTF8,
                                                lent.release(), call, nullptr, nullptr, destroy);
  if (status != SQLITE_OK) throw DatabaseError(sqlite3_errstr(status));
}

std::int64_t Calculator::evaluate(const std::string& sql) {
  if (const std::optional<std::int64_t> number = first_number(sql)) return *number;
  // Taken out, so that a later error is not mistaken for this one.
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  throw DatabaseError(sqlite3_errmsg(connection()));
}

}  // namespace lifespan
