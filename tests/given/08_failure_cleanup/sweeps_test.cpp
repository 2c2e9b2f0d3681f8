// The sweeps try what they say that they do.
#include <gtest/gtest.h>

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "support/difference.hpp"
#include "support/failures.hpp"
#include "support/interruptions.hpp"
#include "support/sequences.hpp"
#include "support/threads.hpp"

namespace support {
namespace {

using namespace std::chrono_literals;

TEST(Sweeps, SequencesComeShortestFirstAndEachOnce) {
  std::string all;
  every_sequence(2, [&](Sequence& sequence) {
    while (sequence.goes_on())
      all += sequence.choose(2) == 0 ? "a" : sequence.choose(2) == 0 ? "b" : "c";
    all += ' ';
  });
  EXPECT_EQ(all, "a b c aa ab ac ba bb bc ca cb cc ");
}

TEST(Sweeps, EachPointFailsInEachWayAndThenNoneDoes) {
  constexpr Kind kinds[]{kind<int>, kind<Trouble>};
  std::string all;
  const auto run = [&](Failures& failures) {
    try {
      if (failures.is_turn_of("code")) all += "error ";
      failures.point("call");
      const Failures::OfAllocations allocations(failures);
      const auto number = std::make_unique<int>();
    } catch (...) {
      all += failures.thrown() == &kinds[0]   ? "int "
             : failures.thrown() == &kinds[1] ? "Trouble "
                                              : "bad_alloc ";
    }
    all += failures.failed() + ", ";
  };
  every_failure_point(run, kinds);
  EXPECT_EQ(all, "error code, int call, Trouble call, bad_alloc an allocation, , ");
}

TEST(Sweeps, AnInterruptionFindsALostUpdate) {
  std::set<int> totals;
  every_interruption([&](Threads& threads) {
    std::mutex mutex;
    int total = 0;
    const auto add_one = [&] {
      std::unique_lock lock(mutex);
      const int seen = total;
      lock.unlock();
      lock.lock();
      total = seen + 1;
    };
    threads.start("one", add_one);
    threads.start("another", add_one);
    threads.finish();
    totals.insert(total);
  });
  EXPECT_EQ(totals, (std::set{1, 2}));
}

TEST(Sweeps, InHurriedTimeAnHourPassesAtOnce) {
  const Watchdog watchdog;
  const HurriedTime hurried;
  const auto before = std::chrono::steady_clock::now();
  std::mutex mutex;
  std::unique_lock lock(mutex);
  EXPECT_FALSE(std::condition_variable().wait_for(lock, 1h, [] { return false; }));
  std::this_thread::sleep_for(1h);
  EXPECT_GE(std::chrono::steady_clock::now() - before, 2h);
}

TEST(Sweeps, ADifferenceIsPutIntoWords) {
  EXPECT_EQ(difference("open [open, close]", "closed [open, close]"),
            "the resource is open when it should be closed");
  EXPECT_EQ(difference("closed [] | open [open, open]", "closed [] | open [open]"),
            "the second resource's log has an extra \"open\"");
  EXPECT_EQ(difference("called [a] logged []", "called [a, b] logged []"),
            "\"b\" is not called when it should be");
  EXPECT_EQ(difference("[b, a]", "[a, b]"), "\"b\" comes where \"a\" should: the order is wrong");
}

}  // namespace
}  // namespace support
