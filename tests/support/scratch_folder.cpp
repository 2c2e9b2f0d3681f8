#include "support/scratch_folder.hpp"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <system_error>

#include "support/unhooked.hpp"

namespace support {

ScratchFolder::ScratchFolder()
    : before_(std::filesystem::current_path()), path_(before_ + "/scratch.XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), path_);
  std::filesystem::current_path(path_);
}

ScratchFolder::~ScratchFolder() {
  const Unhooked unhooked;
  std::error_code ignored;
  std::filesystem::current_path(before_, ignored);
  std::filesystem::remove_all(path_, ignored);
}

void put_file(const std::string& path, const std::string& text) {
  const Unhooked unhooked;
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  std::ofstream(path) << text;
}

std::string text_of(const std::string& path) {
  const Unhooked unhooked;
  const std::ifstream file(path);
  if (!file) return "(no file)";
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::string files_here() {
  const Unhooked unhooked;
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("."))
    names.insert(entry.path().string().substr(2));
  std::string list;
  for (const std::string& name : names) list.append(list.empty() ? "" : ", ").append(name);
  return '[' + list + ']';
}

FullDisk::FullDisk(rlim_t bytes) : handler_before_(std::signal(SIGXFSZ, SIG_IGN)) {
  getrlimit(RLIMIT_FSIZE, &limit_before_);
  const rlimit limit{bytes, limit_before_.rlim_max};
  setrlimit(RLIMIT_FSIZE, &limit);
}

FullDisk::~FullDisk() {
  setrlimit(RLIMIT_FSIZE, &limit_before_);
  std::signal(SIGXFSZ, handler_before_);
}

}  // namespace support
