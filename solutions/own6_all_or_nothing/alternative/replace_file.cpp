#include "given/replace_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

namespace lifespan {
namespace {

void require_success(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::system_category());
}

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};

struct RemoveNamed {
  void operator()(const char* name) const { std::remove(name); }
};

}  // namespace

void replace_file(const std::string& path, const std::function<std::string()>& next) {
  // Gathers the text first, and then writes it under the first name that is free.
  std::string text;
  for (std::string piece; !(piece = next()).empty();) text += piece;

  std::string name;
  std::unique_ptr<std::FILE, CloseStream> stream;
  for (int attempt = 0; !stream; ++attempt) {
    name = path + ".new" + std::to_string(attempt);
    stream.reset(std::fopen(name.c_str(), "wx"));
    require_success(stream || errno == EEXIST);
  }
  std::unique_ptr<const char, RemoveNamed> litter(name.c_str());

  for (std::size_t done = 0; done < text.size();) {
    const ssize_t taken = write(fileno(stream.get()), &text[done], text.size() - done);
    require_success(taken >= 0 || errno == EINTR);
    if (taken > 0) done += static_cast<std::size_t>(taken);
  }
  require_success(fdatasync(fileno(stream.get())) == 0);
  require_success(std::fclose(stream.release()) == 0);
  std::filesystem::rename(name, path);
  [[maybe_unused]] const char* const kept = litter.release();
}

}  // namespace lifespan
