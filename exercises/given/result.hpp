// A value or an error, for step work1. It is a small relative of C++23's std::expected.
#pragma once

#include <cstdlib>
#include <optional>
#include <utility>

namespace lifespan {

struct Error {
  int code;
};

// A caller who drops one gets a warning, since nothing else would tell of the error.
template <class T>
class [[nodiscard]] Result {
 public:
  // Neither is explicit, so a function can `return thing;` or `return Error{code};`.
  Result(T&& value) : value_(std::move(value)) {}
  Result(Error error) : error_(error) {}

  bool has_value() const { return value_.has_value(); }
  explicit operator bool() const { return has_value(); }

  // Asking for the one that is not there is a bug, and ends the program.
  T& value() & {
    if (!value_) std::abort();
    return *value_;
  }
  T value() && { return std::move(value()); }
  Error error() const {
    if (value_) std::abort();
    return error_;
  }

 private:
  std::optional<T> value_;
  Error error_{};
};

}  // namespace lifespan
