#include "support/allocation_hooks.hpp"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "support/events.hpp"
#include "support/hook.hpp"

namespace support {
namespace {

using std::size_t;

// One form of `new` may call another, and they are one failure point.
thread_local bool is_in_new = false;

template <bool can_throw, class... Arguments>
void* allocate(void* (*real)(Arguments...), Arguments... arguments) {
  if (is_in_new) return real(arguments...);
  if (is_allocation_to_fail(can_throw)) return can_throw ? throw std::bad_alloc() : nullptr;
  struct Inside {
    Inside() { is_in_new = true; }
    ~Inside() { is_in_new = false; }
  };
  void* const memory = (Inside(), real(arguments...));
  if (on_event != nullptr && unhooked == 0) tell(Happening::acquire, {}, Thing::memory, memory);
  return memory;
}

}  // namespace

// clang-format off
HOOK(void*, one, "_Znwm", size_t size) { return allocate<true>(real_one, size); }
HOOK(void*, array, "_Znam", size_t size) { return allocate<true>(real_array, size); }
HOOK(void*, aligned, "_ZnwmSt11align_val_t", size_t size, size_t alignment) {
  return allocate<true>(real_aligned, size, alignment);
}
HOOK(void*, aligned_array, "_ZnamSt11align_val_t", size_t size, size_t alignment) {
  return allocate<true>(real_aligned_array, size, alignment);
}
HOOK(void*, or_null, "_ZnwmRKSt9nothrow_t", size_t size, const void* tag) {
  return allocate<false>(real_or_null, size, tag);
}
HOOK(void*, array_or_null, "_ZnamRKSt9nothrow_t", size_t size, const void* tag) {
  return allocate<false>(real_array_or_null, size, tag);
}
// clang-format on

namespace {

void* hook_for(std::string_view symbol) {
  if (symbol == "_Znwm") return reinterpret_cast<void*>(hooked_one);
  if (symbol == "_Znam") return reinterpret_cast<void*>(hooked_array);
  if (symbol == "_ZnwmSt11align_val_t") return reinterpret_cast<void*>(hooked_aligned);
  if (symbol == "_ZnamSt11align_val_t") return reinterpret_cast<void*>(hooked_aligned_array);
  if (symbol == "_ZnwmRKSt9nothrow_t") return reinterpret_cast<void*>(hooked_or_null);
  if (symbol == "_ZnamRKSt9nothrow_t") return reinterpret_cast<void*>(hooked_array_or_null);
  return nullptr;
}

// NOLINTBEGIN(performance-no-int-to-ptr): that is how the loader gives addresses.

// --wrap does not reach into a shared library, and replacing `new` would put a sanitizer's own out
// of reach. So this changes the table through which the library calls it.
int redirect_new(dl_phdr_info* library, size_t /*size*/, void* /*context*/) {
  const std::span segments(library->dlpi_phdr, library->dlpi_phnum);
  const std::string_view name = library->dlpi_name;
  // What libstdc++ does when memory runs out is not the caller's mistake.
  if (name.empty() || name.find("/libstdc++.") != name.npos) return 0;
  std::uintptr_t entries[DT_NUM]{};
  const auto address_in = [&](int tag) {  // Some loaders add the base, and some do not.
    return entries[tag] < library->dlpi_addr ? entries[tag] + library->dlpi_addr : entries[tag];
  };
  const auto page_of = [](std::uintptr_t address) { return address - address % getpagesize(); };
  std::uintptr_t read_only_end = 0;
  for (const ElfW(Phdr) & segment : segments) {
    const std::uintptr_t start = library->dlpi_addr + segment.p_vaddr;
    if (segment.p_type == PT_GNU_RELRO) read_only_end = page_of(start + segment.p_memsz);
    if (segment.p_type != PT_DYNAMIC) continue;
    for (auto* entry = reinterpret_cast<const ElfW(Dyn)*>(start); entry->d_tag != DT_NULL; ++entry)
      if (entry->d_tag < DT_NUM) entries[entry->d_tag] = entry->d_un.d_val;
  }
  const auto* const symbols = reinterpret_cast<const ElfW(Sym)*>(address_in(DT_SYMTAB));
  const auto* const names = reinterpret_cast<const char*>(address_in(DT_STRTAB));
  for (const auto& [table, bytes] : {std::pair(DT_JMPREL, DT_PLTRELSZ), {DT_RELA, DT_RELASZ}}) {
    for (const auto& use : std::span(reinterpret_cast<const ElfW(Rela)*>(address_in(table)),
                                     entries[bytes] / sizeof(ElfW(Rela)))) {
      const ElfW(Sym)& symbol = symbols[ELF64_R_SYM(use.r_info)];
      void* const hook = symbol.st_shndx == SHN_UNDEF ? hook_for(names + symbol.st_name) : nullptr;
      if (hook == nullptr) continue;
      const std::uintptr_t slot = library->dlpi_addr + use.r_offset;
      void* const page = reinterpret_cast<void*>(page_of(slot));
      if (mprotect(page, 1, PROT_READ | PROT_WRITE) != 0) continue;
      *reinterpret_cast<void**>(slot) = hook;
      if (slot < read_only_end) mprotect(page, 1, PROT_READ);
    }
  }
  return 0;
}

// NOLINTEND(performance-no-int-to-ptr)

}  // namespace

void hook_new_in_libraries() {
  static unsigned long long hooked = 0;
  unsigned long long loaded = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* first, size_t, void* count) {
        *static_cast<unsigned long long*>(count) = first->dlpi_adds;
        return 1;
      },
      &loaded);
  if (std::exchange(hooked, loaded) != loaded) dl_iterate_phdr(redirect_new, nullptr);
}

}  // namespace support
