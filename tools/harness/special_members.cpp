#include "harness/special_members.hpp"

#include <cxxabi.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <span>

namespace harness {
namespace {

// Never destroyed: other threads may outlive a static's end.
std::map<std::uintptr_t, SpecialMember>* special_members = nullptr;

// Without template arguments and unnamed namespaces.
std::string simplified(std::string name) {
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = name.find(unnamed)) != std::string::npos;)
    name.erase(at, unnamed.size());
  std::string plain;
  int depth = 0;
  for (const char c : name) {
    depth += c == '<' ? 1 : 0;
    if (depth == 0) plain += c;
    depth -= c == '>' && depth > 0 ? 1 : 0;
  }
  return plain;
}

// For a name such as "lifespan::File::File(lifespan::File&&)".
SpecialMember member_named(const std::string& signature) {
  const std::size_t bracket = signature.rfind('(');
  const std::size_t colons = signature.rfind("::", bracket);
  if (bracket == std::string::npos || colons == std::string::npos) return {};
  const std::string name = signature.substr(colons + 2, bracket - colons - 2);
  const std::string scope = signature.substr(0, colons);
  const std::string type = scope.substr(scope.find_last_of(": ") + 1);
  const std::string parameters = signature.substr(bracket);
  const bool takes_own_type = parameters.find(',') == std::string::npos;
  const bool moves = takes_own_type && parameters.ends_with(type + "&&)");
  const bool copies = takes_own_type && (parameters.ends_with(type + " const&)") ||
                                         parameters.ends_with(type + "&)"));
  if (name == '~' + type) return {Member::destructor, type};
  if (name == "operator=") return {moves ? Member::move_assignment : Member::assignment, type};
  if (name != type) return {};
  return {moves ? Member::move : copies ? Member::copy : Member::constructor, type};
}

bool may_be_special(const char* symbol) {
  for (const char* library : {"_ZNS", "_ZNK", "_ZN9__gnu_cxx", "_ZN7testing", "_ZN7support"}) {
    if (std::strncmp(symbol, library, std::strlen(library)) == 0) return false;
  }
  for (const char* code : {"C1", "C2", "D1", "D2", "aS"}) {
    if (std::strstr(symbol, code) != nullptr) return true;
  }
  return false;
}

// Before the tracer listens. The program is not position-independent, so a symbol's value is its
// address.
[[gnu::constructor(101)]] void read_symbols() {
  const int program = open("/proc/self/exe", O_RDONLY);
  const auto size = static_cast<std::size_t>(lseek(program, 0, SEEK_END));
  void* const image = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, program, 0);
  close(program);
  if (image == MAP_FAILED) return;
  const auto* const bytes = static_cast<const char*>(image);
  const auto* const header = static_cast<const ElfW(Ehdr)*>(image);
  const std::span sections(reinterpret_cast<const ElfW(Shdr)*>(bytes + header->e_shoff),
                           header->e_shnum);
  auto* const found = new std::map<std::uintptr_t, SpecialMember>;
  for (const ElfW(Shdr) & section : sections) {
    if (section.sh_type != SHT_SYMTAB) continue;
    for (const auto& symbol :
         std::span(reinterpret_cast<const ElfW(Sym)*>(bytes + section.sh_offset),
                   section.sh_size / sizeof(ElfW(Sym)))) {
      const char* const name = bytes + sections[section.sh_link].sh_offset + symbol.st_name;
      if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC || !may_be_special(name)) continue;
      const std::unique_ptr<char, void (*)(void*)> signature(
          abi::__cxa_demangle(name, nullptr, nullptr, nullptr), std::free);
      if (!signature) continue;
      const SpecialMember special = member_named(simplified(signature.get()));
      if (special.member != Member::none) (*found)[symbol.st_value] = special;
    }
  }
  munmap(image, size);
  special_members = found;
}

}  // namespace

const SpecialMember* special_member_at(const void* function) {
  if (special_members == nullptr) return nullptr;
  const auto found = special_members->find(reinterpret_cast<std::uintptr_t>(function));
  return found != special_members->end() ? &found->second : nullptr;
}

}  // namespace harness
