// An iterator of a std::map or std::set moves on inside libstdc++, where AddressSanitizer does not
// look. Reading its node here shows up one that was erased.
#include "support/hook.hpp"

namespace support {

HOOK(void*, next_node, "_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base", volatile int* node) {
  [[maybe_unused]] const int colour = *node;
  return real_next_node(node);
}

HOOK(void*, next_const, "_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base", volatile int* node) {
  [[maybe_unused]] const int colour = *node;
  return real_next_const(node);
}

}  // namespace support
