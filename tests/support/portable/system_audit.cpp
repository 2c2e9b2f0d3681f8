// Only Linux shows its system calls and stacks, so elsewhere the checks go by `new` alone.
#include "support/system_audit.hpp"

#include <cstdio>

namespace support {

struct SystemAudit::Watch {};

// NOLINTNEXTLINE(performance-unnecessary-value-param): on Linux it is kept.
SystemAudit::SystemAudit(const HeapWatch& /*heap*/, IsTurn /*is_turn*/) {
  std::puts("On this system the check sees only `new` and `delete`: no malloc, and no files.");
}

SystemAudit::~SystemAudit() = default;

bool SystemAudit::is_hooked() const { return true; }
std::size_t SystemAudit::descriptors() const { return 0; }
std::size_t SystemAudit::pages() const { return 0; }
void SystemAudit::wait_for_threads() const {}
std::string SystemAudit::end_run() { return ""; }
void SystemAudit::note_places(bool /*on*/) {}
std::string SystemAudit::open_descriptor() const { return ""; }
std::string SystemAudit::mapping() const { return ""; }

Stack Stack::here() { return {}; }
std::string Stack::place() const { return ""; }
int Stack::calls_in_shared_libstdcxx() const { return 0; }

}  // namespace support
