#pragma once

#include <new>
#include <stdexcept>
#include <type_traits>
#include <typeinfo>

namespace support {

// What the tests throw. Having a type of its own shows up any code that swaps it for another.
struct Trouble : std::runtime_error {
  using std::runtime_error::runtime_error;
  Trouble() : std::runtime_error("trouble") {}
};

// C++ can throw anything.
struct NotAnException {};

// A caller's own kind of Error. `catch (const Error& e) { throw e; }` loses it.
template <class Error>
struct KindOf : Error {
  KindOf() : Error("of the caller's own") {}
};

// One type of exception.
struct Kind {
  const std::type_info* type;
  void (*raise)();
  bool is_std_exception = true;
};

template <class Error>
[[noreturn]] void throw_a() {
  throw Error();
}

template <class Error>
inline constexpr Kind kind{&typeid(Error), throw_a<Error>,
                           std::is_base_of_v<std::exception, Error>};

inline constexpr Kind usual_kinds[]{kind<Trouble>, kind<int>, kind<NotAnException>,
                                    kind<std::bad_alloc>, kind<KindOf<std::logic_error>>};

}  // namespace support
