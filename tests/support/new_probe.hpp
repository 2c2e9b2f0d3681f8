#pragma once

#include <cstddef>
#include <new>

namespace support {

// A hook can miss the calls of one source file and see those of another. So each file has its own
// copy of this, which is run to see that its `new` is hooked.
[[maybe_unused]] static void use_new() {
  void* (*const volatile allocate)(std::size_t) = ::operator new;  // Past the optimiser.
  ::operator delete(allocate(1));
}
using NewProbe = void (*)();

}  // namespace support
