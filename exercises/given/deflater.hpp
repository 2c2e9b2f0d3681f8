// The header of step work2's class. It includes nothing of zlib's, so neither do its users.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace lifespan {

class DeflateError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Compresses a text that comes in pieces. You define all of this in deflater.cpp.
class Deflater {
 public:
  // From 0, for no compression, to 9.
  explicit Deflater(int level = 6);
  ~Deflater();

  Deflater(Deflater&& other) noexcept;
  Deflater& operator=(Deflater&& other) noexcept;

  // Gives the compressed bytes that are ready. Often there are none yet.
  std::string write(std::string_view text);
  // Gives the rest.
  std::string finish();

 private:
  struct Impl;  // Only a name here.
  std::unique_ptr<Impl> impl_;
};

}  // namespace lifespan
