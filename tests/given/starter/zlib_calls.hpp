// zlib's loops, for step work2. They own nothing, and are not the lesson.
#pragma once

#include <zlib.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "given/deflater.hpp"

namespace lifespan {

// Feeds `text` to a stream that has been started, and gives what comes out. `flush` is Z_NO_FLUSH,
// or Z_FINISH for the end. Throws DeflateError if zlib refuses the stream.
inline std::string pump(z_stream& stream, std::string_view text, int flush) {
  std::string packed;
  std::array<char, 4096> block;
  do {
    // zlib counts in 32 bits, and only reads its input.
    const std::string_view piece = text.substr(0, 1 << 30);
    text.remove_prefix(piece.size());
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(piece.data()));
    stream.avail_in = static_cast<uInt>(piece.size());
    do {
      stream.next_out = reinterpret_cast<Bytef*>(block.data());
      stream.avail_out = static_cast<uInt>(block.size());
      if (deflate(&stream, text.empty() ? flush : Z_NO_FLUSH) == Z_STREAM_ERROR)
        throw DeflateError("zlib refuses the stream: it was never started, or has moved or ended");
      packed.append(block.data(), block.size() - stream.avail_out);
    } while (stream.avail_out == 0);
  } while (!text.empty());
  return packed;
}

// For tests: the text that `packed` holds. Nothing, unless it is one whole stream and no more.
inline std::optional<std::string> unpacked(std::string_view packed) {
  for (std::string text(256, '\0');; text.resize(text.size() * 8)) {
    auto size = static_cast<uLong>(text.size());
    auto used = static_cast<uLong>(packed.size());
    const int status = uncompress2(reinterpret_cast<Bytef*>(text.data()), &size,
                                   reinterpret_cast<const Bytef*>(packed.data()), &used);
    if (status == Z_OK && used == packed.size()) return text.substr(0, size);
    if (status != Z_BUF_ERROR || size < text.size()) return std::nullopt;
  }
}

}  // namespace lifespan
