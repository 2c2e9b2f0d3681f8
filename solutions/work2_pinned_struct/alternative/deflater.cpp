#include "given/deflater.hpp"

#include <zlib.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "given/zlib_calls.hpp"

namespace lifespan {

// Plain data. The Deflater itself starts and ends the stream, and holds the output until finish().
struct Deflater::Impl {
  z_stream stream{};
  std::string packed;
};

Deflater::Deflater(int level) : impl_(new Impl) {
  if (deflateInit(&impl_->stream, level) != Z_OK) throw DeflateError("cannot start a stream");
}

Deflater::~Deflater() {
  if (impl_) deflateEnd(&impl_->stream);
}

Deflater::Deflater(Deflater&& other) noexcept : impl_(std::move(other.impl_)) {}

Deflater& Deflater::operator=(Deflater&& other) noexcept {
  impl_.swap(other.impl_);
  return *this;
}

std::string Deflater::write(std::string_view text) {
  impl_->packed += pump(impl_->stream, text, Z_NO_FLUSH);
  return {};
}

std::string Deflater::finish() { return impl_->packed + pump(impl_->stream, {}, Z_FINISH); }

}  // namespace lifespan
