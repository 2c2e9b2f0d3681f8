#include "given/replace_file.hpp"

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

// A new file beside `target`, which is removed again unless it is committed.
class Draft {
 public:
  [[nodiscard]] explicit Draft(std::string target)
      : target_(std::move(target)),
        name_(target_ + ".XXXXXX"),
        descriptor_(::mkstemp(name_.data())) {
    if (descriptor_ == -1) throw_errno("mkstemp");
  }
  ~Draft() {
    ::close(descriptor_);  // After fsync, a failure here loses nothing.
    if (!committed_) ::unlink(name_.c_str());
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  void append(std::string_view bytes) const { write_all(descriptor_, bytes); }

  // The rename is the one change that others can see, and nothing after it can fail.
  void commit() {
    if (::fsync(descriptor_) == -1) throw_errno("fsync");
    if (std::rename(name_.c_str(), target_.c_str()) == -1) throw_errno("rename");
    committed_ = true;
  }

 private:
  std::string target_;
  std::string name_;
  int descriptor_;
  bool committed_ = false;
};

}  // namespace

void replace_file(const std::string& path, const std::function<std::string()>& next) {
  Draft draft(path);
  for (std::string piece = next(); !piece.empty(); piece = next()) draft.append(piece);
  draft.commit();
}

}  // namespace lifespan
