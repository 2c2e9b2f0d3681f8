// The sweeps try what they say that they do.
#include <gtest/gtest.h>

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "support/arguments.hpp"
#include "support/difference.hpp"
#include "support/failures.hpp"
#include "support/gate.hpp"
#include "support/interruptions.hpp"
#include "support/journal.hpp"
#include "support/moments.hpp"
#include "support/record.hpp"
#include "support/replay.hpp"
#include "support/sanitizers.hpp"
#include "support/sequences.hpp"
#include "support/settle.hpp"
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

// What a failure would say of the circumstances just now.
std::string situation() {
  Replay replay{[] { return ""; }};
  replay.when("it runs");
  return this_test().situation.get();
}

TEST(Sweeps, ASequenceSkipsWhatIsImpossibleAndNamesWhatCameBefore) {
  Texts seen;
  every_sequence(2, [&](Sequence& sequence) {
    bool is_open = false;
    while (sequence.goes_on()) {
      sequence.one_of(
          {{"a stop", [&] { is_open = false; }}, {"a start", !is_open, [&] { is_open = true; }}});
    }
    seen.push_back(situation());
  });
  EXPECT_EQ(seen, (Texts{"When it runs, after a stop", "When it runs, after a start",
                         "When it runs, after a stop and a stop",
                         "When it runs, after a stop and a start",
                         "When it runs, after a start and a stop"}));
}

TEST(Sweeps, ArgumentsAreCrossedAndOnlyTheUnusualAreNamed) {
  Texts seen;
  every_argument([&](Arguments& arguments) {
    const int size = arguments.pick<int>("its size", 3, {0});
    const bool is_full = arguments.whether("it is full");
    seen.push_back(shown(size) + (is_full ? " full: " : ": ") + situation());
  });
  EXPECT_EQ(seen, (Texts{"3: When it runs", "3 full: When it runs, and it is full",
                         "0: When it runs, and its size is 0",
                         "0 full: When it runs, and its size is 0 and it is full"}));
}

TEST(Sweeps, SomebodyActsAtEachMomentAndThenAtEachPair) {
  std::set<std::string> stories;
  std::string last;
  const auto run = [&](Moments& moments) {
    std::string story;
    for (const char* moment : {"1", "2"}) {
      story += moment;
      moments.reach(std::string("at ") + moment, {{"a rival acts", [&] { story += 'r'; }},
                                                  {"nobody can", false, [&] { story += '!'; }}});
    }
    stories.insert(story);
    last = situation();
  };
  every_moment(run);
  EXPECT_EQ(stories, (std::set<std::string>{"12", "1r2", "12r"}));
  EXPECT_EQ(last, "When it runs, and a rival acts at 1");
  every_moment(run, 2);
  EXPECT_EQ(stories, (std::set<std::string>{"12", "1r2", "12r", "1r2r"}));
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

TEST(Sweeps, OnlyAWaitWithNoTimeLimitIsForEver) {
  Latch latch;
  Task waits([&] { latch.wait(); });
  Task joins([&] { waits.join(); });
  settle();
  // ThreadSanitizer has a thread of its own, which naps.
  if (only_in_tsan == nullptr) {
    EXPECT_TRUE(all_others_wait_for_ever());
  }
  Gate gate;
  Task naps([&] {
    const timespec hour{3600, 0};
    while (!gate.wait_for(&hour)) {
    }
  });
  settle();
  EXPECT_FALSE(all_others_wait_for_ever());
  gate.open();
  latch.open();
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

TEST(Sweeps, AStateCanStandForItsText) {
  Journal journal;
  journal.add("a");
  EXPECT_EQ(journal.state()(), "[a]");
  EXPECT_NE(std::string("[]"), journal.state()());
  EXPECT_EQ("called " + journal.state()() + " once", "called [a] once");
  EXPECT_EQ(testing::PrintToString(journal.state()()), "[a]");
}

TEST(Sweeps, AnEntryMayHoldAnyText) {
  EXPECT_EQ(difference({"sent", {"a, b", "c]"}}, {"sent", {"a, b"}}),
            "\"c]\" is sent when it should not be");
  EXPECT_EQ(difference({"", {"(no log)"}}, "[]"), "\"(no log)\" happens when it should not");
  const Names log{"open", "x], y"};
  EXPECT_EQ(difference(Snapshot::of_resource(true, &log), "open [open]"),
            "the log has an extra \"x], y\"");
  EXPECT_EQ(difference(Snapshot::of_resource(true, &log), "open [\"x], y\"]"),
            "the log has an extra \"open\"");
  EXPECT_EQ(difference(Snapshot::of_resource(true, nullptr), "open []"),
            "a resource has no log: its events pointer is null");
}

TEST(Sweeps, AnOperationKeepsItsOwnFunction) {
  std::string done;
  std::vector<Choices::Operation> operations;
  for (const char letter : {'a', 'b'})
    operations.emplace_back("a small one", [&done, letter] { done += letter; });
  operations.emplace_back("one that owns",
                          [&done, text = std::string(40, 'c')] { done += text[0]; });
  operations.emplace_back("a std::function", std::function<void()>([&] { done += 'd'; }));
  every_sequence(1, [&](Sequence& sequence) { sequence.one_of(operations); });
  EXPECT_EQ(done, "abcd");
}

}  // namespace
}  // namespace support
