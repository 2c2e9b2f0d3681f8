#include "support/stack.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "support/names.hpp"
#include "support/unhooked.hpp"

namespace support {
namespace {

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

bool is_the_systems(std::string_view file) {
  return file.starts_with("/lib") || file.starts_with("/usr/lib") ||
         file.starts_with("/usr/include") || has(file, "/c++/") || has(file, "san.so") ||
         has(file, "/libstdc++.") || has(file, "/libc++") || has(file, "/compiler-rt/");
}

// A path may be relative, so this looks for the end of its folder's.
bool is_in_this_library(std::string_view file) {
  std::string_view folder = __FILE__;
  folder = folder.substr(0, folder.rfind('/') + 1);
  const std::size_t parent = folder.rfind('/', folder.rfind("/support/") - 1);
  return has(file, folder.substr(parent + 1));
}

// What is compiled into the program, but is not the user's own.
bool is_plumbing(std::string_view function) {
  for (const char* prefix :
       {"_ZN7support", "_ZNK7support", "_ZZN7support", "_ZNSt", "_ZNKSt", "_ZSt", "_ZN9__gnu_cxx",
        "__", "_Zn", "_ZN6__asan", "_ZN11__sanitizer"}) {
    if (function.starts_with(prefix)) return true;
  }
  return !function.starts_with("_Z");
}

// For each function at an address, inlined ones too: its name, and then FILE:LINE.
std::unique_ptr<FILE, int (*)(FILE*)> look_up(const std::string& binary, const std::string& words) {
  std::string quoted;
  for (const char c : binary) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return {popen(("addr2line -fi -e '" + quoted + "' 2>/dev/null" + words).c_str(), "r"), pclose};
}

const link_map* library_at(void* address) {
  Dl_info ignored{};
  void* library = nullptr;
  dladdr1(address, &ignored, &library, RTLD_DL_LINKMAP);
  return static_cast<const link_map*>(library);
}

bool read_line(FILE* stream, std::string& line) {
  line.clear();
  for (int c = 0; (c = std::fgetc(stream)) != EOF; line += static_cast<char>(c)) {
    if (c == '\n') return true;
  }
  return false;
}

}  // namespace

Stack Stack::here() {
  const Unhooked unhooked;
  Stack stack;
  stack.depth_ = backtrace(stack.frames_.data(), static_cast<int>(stack.frames_.size()));
  return stack;
}

int Stack::calls_in_shared_libstdcxx() const {
  return static_cast<int>(std::count_if(frames_.begin(), frames_.begin() + depth_, [](void* frame) {
    const link_map* const library = library_at(frame);
    return library != nullptr && has(library->l_name, "/libstdc++.");
  }));
}

std::string Stack::place() const {
  const Unhooked unhooked;
  const auto library_of = [this](int frame) { return library_at(frames_.at(frame)); };
  std::string without_lines;
  for (int frame = 0; frame < depth_;) {
    const link_map* const library = library_of(frame);
    std::string addresses;
    for (; frame < depth_ && library_of(frame) == library; ++frame) {
      std::array<char, 24> word{};  // A return address is just past the call.
      std::snprintf(word.data(), word.size(), " %zx",
                    reinterpret_cast<std::size_t>(frames_.at(frame)) - 1 -
                        (library != nullptr ? library->l_addr : 0));
      addresses += word.data();
    }
    if (library == nullptr || is_the_systems(library->l_name)) continue;
    const auto lines = look_up(
        *library->l_name != '\0' ? library->l_name : "/proc/" + std::to_string(getpid()) + "/exe",
        addresses);
    for (std::string function, line;
         lines && read_line(lines.get(), function) && read_line(lines.get(), line);) {
      const std::size_t colon = line.rfind(':');
      const long number = std::strtol(line.c_str() + colon + 1, nullptr, 10);
      const bool is_third_partys = is_the_systems(line) && !has(line, "/c++/");
      if ((number == 0 || is_third_partys) && without_lines.empty() && !is_plumbing(function))
        without_lines = name_of_symbol(function);
      if (number == 0 || is_the_systems(line) || is_in_this_library(line)) continue;
      const std::size_t name = line.rfind('/', colon) + 1;
      return (without_lines.empty() ? " at " : " in " + without_lines + ", under ") +
             line.substr(name, colon + 1 - name) + std::to_string(number);
    }
  }
  return without_lines.empty() ? "" : " in " + without_lines;
}

}  // namespace support
