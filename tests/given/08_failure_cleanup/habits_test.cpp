// Habits that the solutions show and the debriefs praise. The contract does not ask for them, so
// no learner is graded on them, but the solutions must keep them.
#include <gtest/gtest.h>

#include <stdexcept>

#include "given/client_observer.hpp"
#include "support/sanitizers.hpp"
#include "support/trouble.hpp"

namespace lifespan {
namespace {

struct Saboteur : ClientObserver {
  void starting() override {}
  void answered(const std::string& /*path*/, Response& response) override {
    response.status = status;
  }
  void stopped(bool /*failing*/) override {
    if (shutdown_fails) throw support::Trouble();
  }

  int status = 200;
  bool shutdown_fails = false;
};

TEST(Habits, StartIsStillClosedWhenItsAppendCouldFail) {
  if (support::watch_heap == nullptr) return;
  static Resource resource = new_resource();
  static int allocations_while_closed = 0;
  support::watch_heap(
      [](const volatile void*, std::size_t) { allocations_while_closed += resource.open ? 0 : 1; },
      [](const volatile void*) {});
  start(resource);
  EXPECT_GT(allocations_while_closed, 0);
}

TEST(Habits, ExerciseHidesNoServerError) {
  Resource resource = new_resource();
  Saboteur saboteur;
  saboteur.status = 500;
  EXPECT_THROW(exercise(resource), std::runtime_error);
}

TEST(Habits, ExerciseHidesNoFailedShutdown) {
  Resource resource = new_resource();
  Saboteur saboteur;
  saboteur.shutdown_fails = true;
  EXPECT_THROW(exercise(resource), support::Trouble);
}

}  // namespace
}  // namespace lifespan
