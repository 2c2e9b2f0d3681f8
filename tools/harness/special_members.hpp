// Which functions of this program are constructors, assignments and destructors. It reads the
// symbol table, since line tables do not tell a copy from a move.
#pragma once

#include <string>

#include "harness/report.hpp"

namespace harness {

struct SpecialMember {
  Member member;
  std::string type;
};

// Null for any other function, and for those of the standard library.
const SpecialMember* special_member_at(const void* function);

}  // namespace harness
