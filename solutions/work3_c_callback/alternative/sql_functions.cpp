#include <sqlite3.h>

#include <exception>
#include <utility>

#include "given/calculator.hpp"

namespace lifespan {

// The user data is a wrapper that throws nothing, and the callbacks are lambdas with no captures.
void Calculator::define(const std::string& name, SqlFunction function) {
  using Wrapper = std::function<void(sqlite3_context*, sqlite3_value*)>;
  auto* const wrapper = new Wrapper(
      [this, own = std::move(function)](sqlite3_context* context, sqlite3_value* value) {
        try {
          const std::int64_t result = own(sqlite3_value_int64(value));
          sqlite3_result_int64(context, result);
        } catch (...) {
          sqlite3_result_error_code(context, SQLITE_ABORT);
          thrown_ = std::current_exception();
        }
      });
  const auto run = [](sqlite3_context* context, int, sqlite3_value** values) {
    (*static_cast<Wrapper*>(sqlite3_user_data(context)))(context, *values);
  };
  const auto drop = [](void* data) { delete static_cast<Wrapper*>(data); };
  if (sqlite3_create_function_v2(connection(), name.c_str(), 1, SQLITE_UTF8, wrapper, run, nullptr,
                                 nullptr, drop) != SQLITE_OK)
    throw DatabaseError("cannot define " + name);
}

std::int64_t Calculator::evaluate(const std::string& sql) {
  const std::optional<std::int64_t> number = first_number(sql);
  std::exception_ptr thrown;
  std::swap(thrown, thrown_);
  if (thrown) std::rethrow_exception(thrown);
  if (!number) throw DatabaseError("cannot evaluate " + sql);
  return *number;
}

}  // namespace lifespan
