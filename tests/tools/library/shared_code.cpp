#include "shared_code.hpp"

#include <cstdio>
#include <memory>

namespace {

void* volatile in_use;

}  // namespace

void leaks_if_new_fails() {
  std::FILE* const file = std::fopen("/dev/null", "r");
  if (file == nullptr) return;
  in_use = std::make_unique<int>().get();
  std::fclose(file);
}

void leaks_a_stream() { in_use = std::fopen("/dev/null", "r"); }

void cleans_up() {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  in_use = std::make_unique<int>().get();
}
