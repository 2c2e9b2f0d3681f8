// A project that replaces `new` still links, and a sweep never passes for want of a hook.
#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "support/checks.hpp"

void* operator new(std::size_t size) { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(size);
}

// Some linkers let the hook see this file's calls, and some do not. It must fail either way.
TEST(OwnNew, ALeakIsCaughtOrTheCheckSaysThatItIsBlind) {
  const auto leaks_if_new_fails = [] {
    const int file = dup(STDOUT_FILENO);
    void* volatile memory = ::operator new(1);
    ::operator delete(memory);
    close(file);
  };
  EXPECT_NONFATAL_FAILURE(support::check_cleanup(leaks_if_new_fails), "");
}
