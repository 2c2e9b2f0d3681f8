// Step work3: lending an object to C. Read docs/work/work3_c_callback.md first.
//
// Calculator and SqlFunction are in given/calculator.hpp.
//   - define(name, function) lets this calculator's SQL call name(x), with one whole number. The
//     calculator keeps a function of its own, and calls that same one each time.
//   - It destroys that function when the name is defined again, in any letter case, or when the
//     calculator is destroyed.
//   - If SQLite refuses the definition, define() throws DatabaseError. Whenever it throws, for lack
//     of memory too, it keeps nothing and the earlier functions stay.
//   - evaluate(sql) gives the number that the SQL selects, or throws DatabaseError if SQLite
//     reports an error of its own.
//   - If a function throws, the statement stops, and that same exception comes out of evaluate().
//     It does not pass through SQLite, and later calls are not affected.
//   - A function may itself call evaluate() or define().
// The function is never empty, and the SQL is one SELECT that gives a row or an error.
#include <sqlite3.h>

#include <exception>
#include <memory>
#include <utility>

#include "given/calculator.hpp"

namespace lifespan {

// TODO: a struct to lend to SQLite, and the two plain functions that SQLite will call:
//   void call(sqlite3_context* context, int count, sqlite3_value** arguments)
//   void destroy(void* user_data)

void Calculator::define(const std::string& name, SqlFunction function) {
  // TODO: sqlite3_create_function_v2.
}

std::int64_t Calculator::evaluate(const std::string& sql) {
  if (const std::optional<std::int64_t> number = first_number(sql)) return *number;
  // TODO: the error may be a function's exception.
  throw DatabaseError(sqlite3_errmsg(connection()));
}

}  // namespace lifespan
