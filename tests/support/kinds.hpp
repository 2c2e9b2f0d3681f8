// More kinds of exception, for code that must pass on whatever it is thrown.
#pragma once

#include <exception>
#include <iterator>
#include <stdexcept>
#include <system_error>
#include <typeinfo>

#include "support/callable.hpp"
#include "support/failures.hpp"
#include "support/trouble.hpp"

namespace support {

// Code that catches the errors of its own system calls may take this for one of them.
struct SystemTrouble : std::system_error {
  SystemTrouble() : std::system_error(std::make_error_code(std::errc::io_error)) {}
};

// What std::throw_with_nested() makes, but with a name.
struct NestedTrouble : Trouble, std::nested_exception {
  [[noreturn]] static void raise() {
    try {
      throw std::runtime_error("its cause");
    } catch (...) {
      throw NestedTrouble();
    }
  }
};

// every_failure_point(), with those two after the usual kinds.
inline void every_failure_point_and_kind(const Callable<void(Failures&)>& run) {
  constexpr std::size_t usual = std::size(usual_kinds);
  Kind kinds[usual + 2];
  for (std::size_t index = 0; index < usual; ++index) kinds[index] = usual_kinds[index];
  kinds[usual] = kind<SystemTrouble>;
  kinds[usual + 1] = {&typeid(NestedTrouble), NestedTrouble::raise};
  every_failure_point(run, kinds);
}

}  // namespace support
