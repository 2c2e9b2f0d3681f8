// To write a report, GCC's sanitizers open and map the program's debug information through the C
// library. A hook must neither count those calls nor fail them.
#pragma once

#include <link.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace support {

class SanitizerCode {
 public:
  SanitizerCode() { dl_iterate_phdr(add_library, this); }

  bool holds(std::uintptr_t address) const {
    for (std::size_t index = 0; index < count_; ++index) {
      if (address - parts_[index].start < parts_[index].size) return true;
    }
    return false;
  }

 private:
  static int add_library(dl_phdr_info* library, std::size_t /*size*/, void* self) {
    auto& code = *static_cast<SanitizerCode*>(self);
    const std::string_view path = library->dlpi_name;
    const std::string_view name = path.substr(path.rfind('/') + 1);
    if (!name.starts_with("libasan.") && !name.starts_with("libubsan.") &&
        !name.starts_with("libtsan.")) {
      return 0;
    }
    for (const auto& part : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
      if (part.p_type == PT_LOAD && (part.p_flags & PF_X) != 0 && code.count_ < most_parts)
        code.parts_[code.count_++] = {library->dlpi_addr + part.p_vaddr, part.p_memsz};
    }
    return 0;
  }

  struct Part {
    std::uintptr_t start;
    std::uintptr_t size;
  };
  static constexpr std::size_t most_parts = 4;
  Part parts_[most_parts]{};
  std::size_t count_ = 0;
};

inline bool is_sanitizer_code(const void* address) {
  static const SanitizerCode code;
  return code.holds(reinterpret_cast<std::uintptr_t>(address));
}

}  // namespace support
