// Another right answer: a FILE*, on a name that nobody could guess.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "given/replace_file.hpp"

namespace lifespan {
namespace {

void require(bool has_worked) {
  if (!has_worked) throw std::system_error(errno, std::generic_category());
}

}  // namespace

void replace_file(const std::string& path, const std::function<std::string()>& next) {
  std::random_device random;
  std::string name = path;
  for (int word = 0; word < 4; ++word) name.append(".").append(std::to_string(random()));

  std::FILE* const file = std::fopen(name.c_str(), "w");
  require(file != nullptr);
  try {
    for (std::string piece = next(); !piece.empty(); piece = next())
      require(std::fwrite(piece.data(), 1, piece.size(), file) == piece.size());
    require(std::fflush(file) == 0 && ::fsync(::fileno(file)) == 0);
    require(std::rename(name.c_str(), path.c_str()) == 0);
  } catch (...) {
    std::fclose(file);
    std::remove(name.c_str());
    throw;
  }
  std::fclose(file);
}

}  // namespace lifespan
