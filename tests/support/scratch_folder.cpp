#include "support/scratch_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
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
  return as_list(names_here());
}

Names names_here() {
  const Unhooked unhooked;
  Names names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(".")) {
    names.push_back(entry.path().string().substr(2));
  }
  std::sort(names.begin(), names.end());
  return names;
}

Names open_files_here() {
  const Unhooked unhooked;
  const std::string prefix = std::filesystem::current_path().string() + '/';
  Names names;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    std::error_code ignored;
    const std::string file = std::filesystem::read_symlink(entry.path(), ignored);
    if (file.starts_with(prefix)) names.push_back(file.substr(prefix.size()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string as_list(const Names& names) {
  std::string list;
  for (const std::string& name : names) list.append(list.empty() ? "" : ", ").append(name);
  return '[' + list + ']';
}

std::string in_one_line(const std::string& text) {
  constexpr std::size_t longest = 40;
  std::string line;
  for (const char c : text.substr(0, longest)) line += c == '\n' ? "\\n" : std::string(1, c);
  return '"' + line + (text.size() > longest ? "...\"" : "\"");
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
