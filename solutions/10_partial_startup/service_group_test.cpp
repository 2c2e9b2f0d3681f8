// Model tests for the hunt of step 10.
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

void fail() { throw std::runtime_error("failed"); }

TEST(MyServiceGroup, UndoesJustWhatStarted) {
  std::string log;
  Service broken = service(log, 'c');
  broken.start = fail;
  EXPECT_THROW(ServiceGroup({service(log, 'a'), service(log, 'b'), broken}), std::runtime_error);
  EXPECT_EQ(log, "ABba");
}

TEST(MyServiceGroup, GoesOnAfterAFailedStop) {
  std::string log;
  Service broken = service(log, 'b');
  broken.stop = fail;
  ServiceGroup group({service(log, 'a'), broken});
  EXPECT_THROW(group.close(), std::runtime_error);
  EXPECT_EQ(log, "ABa");
}

}  // namespace
}  // namespace lifespan
