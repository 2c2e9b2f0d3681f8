// Succeeds if threads can start, and the sanitizer is there and gets through its checks at exit.
#include <pthread.h>

#include "../../tests/support/sanitizers.hpp"

int main(int argc, char** /*argv*/) {
  pthread_t thread{};
  const auto nothing = [](void*) -> void* { return nullptr; };
  if (pthread_create(&thread, nullptr, nothing, nullptr) != 0) return 1;
  pthread_join(thread, nullptr);
  return support::has_sanitizer() || argc > 1 ? 0 : 1;
}
