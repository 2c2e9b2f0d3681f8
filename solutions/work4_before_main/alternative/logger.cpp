#include <new>
#include <string>
#include <string_view>

#include "given/log_file.hpp"

namespace lifespan {
namespace {

// The file is made in a static block of bytes, which has no destructor.
alignas(LogFile) unsigned char room[sizeof(LogFile)];
constinit LogFile* made = nullptr;

}  // namespace

void log_line(std::string_view text) {
  static unsigned long count = 0;
  if (made == nullptr) made = new (room) LogFile;
  made->write("warehouse-inventory-service #" + std::to_string(++count) + ": " + std::string(text));
}

}  // namespace lifespan
