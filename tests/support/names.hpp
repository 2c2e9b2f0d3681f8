#pragma once

#include <string>
#include <typeinfo>

namespace support {

// "AlreadyOpen" or "std::runtime_error": the name as it is written, with no namespace but std.
std::string name_of(const std::type_info& type);

// What the linker's name for something stands for.
std::string name_of_symbol(const std::string& symbol);

// In a catch block: the type that was thrown.
const std::type_info& type_being_handled();

}  // namespace support
