// Another right answer: each call is made by one of its rarer names.
#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "given/replace_file.hpp"

namespace lifespan {
namespace {

long checked(long result) {
  if (result == -1) throw std::system_error(errno, std::generic_category());
  return result;
}

}  // namespace

void replace_file(const std::string& path, const std::function<std::string()>& next) {
  std::string text;
  for (std::string piece = next(); !piece.empty(); piece = next()) text += piece;

  std::string name = path + ".XXXXXX.new";
  const int file = static_cast<int>(checked(::mkostemps(name.data(), 4, O_CLOEXEC)));
  try {
    for (std::size_t done = 0; done < text.size();) {
      const iovec rest{&text[done], text.size() - done};
      const ssize_t written = ::pwritev(file, &rest, 1, static_cast<off_t>(done));
      if (written != -1 || errno != EINTR) done += static_cast<std::size_t>(checked(written));
    }
    checked(::fsync(file));
    checked(::renameat(AT_FDCWD, name.c_str(), AT_FDCWD, path.c_str()));
  } catch (...) {
    ::unlinkat(AT_FDCWD, name.c_str(), 0);
    ::close(file);
    throw;
  }
  ::close(file);
}

}  // namespace lifespan
