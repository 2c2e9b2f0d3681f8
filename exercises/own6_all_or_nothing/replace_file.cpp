// Step own6: all or nothing. Read docs/ownership/own6_all_or_nothing.md first.
//
// replace_file(path, next) saves a file. The starter works as long as nothing fails.
//   - It calls next() until that gives an empty string, and then the file at path holds just those
//     pieces, in order. The file need not exist before.
//   - At every moment path is the whole old file or the whole new one. So write a temporary file in
//     the same folder, fsync it, and rename it to path.
//   - If creating, writing, syncing or renaming the temporary fails, it throws a std::system_error
//     that holds errno. A write that is short, or is interrupted with EINTR, has not failed. A
//     failed close may be reported or ignored.
//   - What next throws passes through unchanged.
//   - If it throws, for any reason, path is as it was.
//   - However it ends, it leaves no temporary file and no open descriptor, even if that is 0.
//   - It touches no other file, and works whatever other files there are, such as a temporary left
//     by a save that was killed, or a file that takes the name of its own temporary after the
//     rename.
#include "given/replace_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <system_error>
#include <utility>

namespace lifespan {
namespace {

[[noreturn]] void throw_errno(const char* call) {
  throw std::system_error(errno, std::generic_category(), call);
}

// One write may take only some of the bytes, or be interrupted before it takes any.
void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written == -1 && errno == EINTR) continue;
    if (written == -1) throw_errno("write");
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

// TODO: a guard for the temporary file.

}  // namespace

void replace_file(const std::string& path, const std::function<std::string()>& next) {
  // TODO: O_TRUNC destroys the old file before the new one exists, and a throw skips the close.
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (descriptor == -1) throw_errno("open");
  for (std::string piece = next(); !piece.empty(); piece = next()) write_all(descriptor, piece);
  ::close(descriptor);
}

}  // namespace lifespan
