// Step work2: a struct that must not move. Read docs/work/work2_pinned_struct.md first.
//
// The class is declared in given/deflater.hpp, and pump() is in given/zlib_calls.hpp.
//   - Deflater(level) starts a stream at that level of compression. If zlib refuses, it throws
//     DeflateError.
//   - What each write(text) returns, followed by what finish() returns, is all of the text,
//     compressed in zlib's format.
//   - A move, into a new Deflater or by assignment, hands the stream over, even half way through a
//     text.
//   - Nothing leaks and nothing is freed twice, whether a Deflater is finished, dropped half way,
//     assigned to or moved to itself, or its constructor throws.
// Nobody writes to or finishes a Deflater that has been finished or moved from.
#include "given/deflater.hpp"

#include <zlib.h>

#include <memory>
#include <string>
#include <string_view>

#include "given/zlib_calls.hpp"

namespace lifespan {

struct Deflater::Impl {
  // TODO: own a z_stream, from deflateInit to deflateEnd.
};

// TODO: make the Impl.
Deflater::Deflater(int level) {}

// TODO: these three do nothing yet. How little do they need?
Deflater::~Deflater() {}
Deflater::Deflater(Deflater&& other) noexcept {}
Deflater& Deflater::operator=(Deflater&& other) noexcept { return *this; }

std::string Deflater::write(std::string_view text) {
  // TODO
  return "";
}

std::string Deflater::finish() {
  // TODO
  return "";
}

}  // namespace lifespan
