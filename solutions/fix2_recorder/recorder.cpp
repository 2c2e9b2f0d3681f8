// Repair fix2: the recorder. docs/repairs/fix2_recorder.md says what it must do.
#include "given/recorder.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace lifespan {
namespace {

class File {
 public:
  explicit File(const std::string& path)
      : descriptor_(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
    if (descriptor_ == -1) throw std::system_error(errno, std::generic_category(), path);
  }
  ~File() {
    if (descriptor_ != -1) ::close(descriptor_);
  }

  // The vector moves its elements as it grows and shrinks. Declaring these also deletes the copies.
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    File taken(std::move(other));
    std::swap(descriptor_, taken.descriptor_);  // So `taken` closes the old one.
    return *this;
  }

  void write(std::string_view text) const {
    while (!text.empty()) {
      const ssize_t written = ::write(descriptor_, text.data(), text.size());
      if (written == -1 && errno == EINTR) continue;  // A signal came before any byte was written.
      if (written == -1) throw std::system_error(errno, std::generic_category(), "write");
      text.remove_prefix(static_cast<std::size_t>(written));
    }
  }

 private:
  int descriptor_;
};

struct Channel {
  explicit Channel(const std::string& channel) : name(channel), file(channel + ".txt") {}

  std::string name;
  File file;
};

class FileRecorder final : public Recorder {
 public:
  FileRecorder() { channels_.reserve(4); }

  void record(const std::string& channel, const std::string& line) override {
    const auto found = find(channel);
    const Channel& target = found != channels_.end() ? *found : channels_.emplace_back(channel);
    target.file.write(line + '\n');
  }

  void finish(const std::string& channel) override {
    const auto found = find(channel);
    if (found != channels_.end()) channels_.erase(found);
  }

 private:
  std::vector<Channel>::iterator find(const std::string& name) {
    return std::find_if(channels_.begin(), channels_.end(),
                        [&](const Channel& channel) { return channel.name == name; });
  }

  std::vector<Channel> channels_;
};

}  // namespace

std::unique_ptr<Recorder> make_recorder() { return std::make_unique<FileRecorder>(); }

}  // namespace lifespan
