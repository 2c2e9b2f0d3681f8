#include "given/deflater.hpp"

#include <zlib.h>

#include <memory>
#include <string>
#include <string_view>

#include "given/zlib_calls.hpp"

namespace lifespan {

// zlib keeps the stream's address, so this is made on the heap and stays there.
struct Deflater::Impl {
  explicit Impl(int level) {
    const int status = deflateInit(&stream, level);
    if (status != Z_OK) throw DeflateError(zError(status));
  }
  // It frees everything even if the text is unfinished, which is all that its result would say.
  ~Impl() { deflateEnd(&stream); }

  // Forbidding copies forbids moves too.
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;

  z_stream stream{};
};

Deflater::Deflater(int level) : impl_(std::make_unique<Impl>(level)) {}

// Here and not in the header, where nobody knows how to destroy an Impl.
Deflater::~Deflater() = default;
Deflater::Deflater(Deflater&& other) noexcept = default;
Deflater& Deflater::operator=(Deflater&& other) noexcept = default;

std::string Deflater::write(std::string_view text) { return pump(impl_->stream, text, Z_NO_FLUSH); }

std::string Deflater::finish() { return pump(impl_->stream, "", Z_FINISH); }

}  // namespace lifespan
