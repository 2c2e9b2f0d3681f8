// For step work3: an SQLite database whose SQL can call C++.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "given/sqlite.hpp"

namespace lifespan {

using SqlFunction = std::function<std::int64_t(std::int64_t)>;

// It can be neither copied nor moved, so a reference to a member is good for as long as it lives.
class Calculator {
 public:
  Calculator();
  Calculator(const Calculator&) = delete;
  Calculator& operator=(const Calculator&) = delete;

  // You write these two.
  void define(const std::string& name, SqlFunction function);
  std::int64_t evaluate(const std::string& sql);

  sqlite3* connection() const { return connection_.get(); }

 private:
  // Runs a SELECT and gives its first number, or nothing if there is an error.
  std::optional<std::int64_t> first_number(const std::string& sql);

  std::exception_ptr thrown_;  // Yours to use.
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace lifespan
