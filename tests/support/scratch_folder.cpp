#include "support/scratch_folder.hpp"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <sstream>
#include <string_view>
#include <system_error>

#include "support/unhooked.hpp"

namespace support {
namespace {

// Each row of a replay lists folders. With std::filesystem, that was most of a sweep's time.
using Folder = std::unique_ptr<DIR, int (*)(DIR*)>;

[[noreturn]] void throw_errno(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

Folder open_folder(const std::string& path) {
  Folder folder(opendir(path.c_str()), closedir);
  if (folder == nullptr) throw_errno(path);
  return folder;
}

// `prefix` is empty, or ends with a slash.
void add_names_below(const std::string& prefix, Names& names) {
  const Folder folder = open_folder(prefix + '.');
  while (const dirent* const entry = readdir(folder.get())) {
    const std::string name = entry->d_name;
    if (name == "." || name == "..") continue;
    names.push_back(prefix + name);
    struct stat status {};
    if (lstat(names.back().c_str(), &status) == 0 && S_ISDIR(status.st_mode))
      add_names_below(names.back() + '/', names);
  }
}

}  // namespace

ScratchFolder::ScratchFolder()
    : before_(std::filesystem::current_path()), path_(before_ + "/scratch.XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw_errno(path_);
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
  if (path.find('/') != std::string::npos)
    std::filesystem::create_directories(std::filesystem::path(path).parent_path());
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
  add_names_below("", names);
  std::sort(names.begin(), names.end());
  return names;
}

Names open_files_here() {
  const Unhooked unhooked;
  char path[PATH_MAX];
  if (getcwd(path, sizeof path) == nullptr) throw_errno("getcwd");
  const std::string prefix = std::string(path) + '/';
  Names names;
  const Folder descriptors = open_folder("/proc/self/fd");
  while (const dirent* const entry = readdir(descriptors.get())) {
    const ssize_t size = readlinkat(dirfd(descriptors.get()), entry->d_name, path, sizeof path);
    const std::string_view file(path, size > 0 ? size : 0);
    if (file.starts_with(prefix)) names.emplace_back(file.substr(prefix.size()));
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
