// A function with 1,000 failure points, each of which leaves all before it to be released.
#include <gtest/gtest.h>

#include <array>
#include <memory>

#include "support/checks.hpp"

TEST(Benchmark, AThousandFailurePoints) {
  support::check_cleanup([] {
    std::array<std::unique_ptr<int>, 1000> numbers;
    for (std::unique_ptr<int>& number : numbers) number = std::make_unique<int>();
  });
}
