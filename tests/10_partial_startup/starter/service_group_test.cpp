// Your own tests for step 10. They must pass on correct code and fail on its mutants:
//   ./scopelings hunt 10
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

#include "given/services.hpp"

namespace lifespan {
namespace {

// A service that adds its letter to `log`: a capital when it starts, and small when it stops.
Service service(std::string& log, char letter) {
  return {[&log, letter] { log += static_cast<char>(letter - 'a' + 'A'); },
          [&log, letter] { log += letter; }};
}

TEST(MyServiceGroup, StartsAndStops) {
  std::string log;
  ServiceGroup({service(log, 'a')}).close();
  EXPECT_EQ(log, "Aa");
}

// TODO: use more than one service, and let a start or a stop throw.

}  // namespace
}  // namespace lifespan
