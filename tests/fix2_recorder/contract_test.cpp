#include <gtest/gtest.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <system_error>

#include "given/recorder.hpp"
#include "support/failures.hpp"
#include "support/replay.hpp"
#include "support/scratch_folder.hpp"
#include "support/sequences.hpp"

namespace {

int stale_closes = 0;

}  // namespace

// Takes the place of the library's, since a second close of a free number leaves no other trace.
extern "C" int close(int descriptor) {
  const auto result = static_cast<int>(syscall(SYS_close, descriptor));
  if (result == -1 && errno == EBADF && descriptor >= 0) ++stale_closes;
  return result;
}

namespace lifespan {
namespace {

using namespace support;

// The contract's clauses.
constexpr const char* appends =
    "record(channel, line) appends the line and a newline to CHANNEL.txt, which it creates if need "
    "be. They are in the file when it returns. There may be any number of channels.";
constexpr const char* holds =
    "A channel's file is opened by its first record(), and stays open, on one descriptor, until "
    "finish(channel) or the end of the recorder. So it can be renamed meanwhile. Finishing a "
    "channel that is not open does nothing.";
constexpr const char* reports =
    "If the file cannot be opened or written, record() throws std::system_error. If memory runs "
    "out, it may throw anything. The other channels are unharmed.";
constexpr const char* its_own =
    "The recorder uses and closes only descriptors that are its own at the time.";

// A recorder, beside a model of what its files should hold and which should be open.
struct Scene {
  Scene() { stale_closes = 0; }

  void record(const std::string& channel) {
    const std::string line = channel + std::to_string(++lines);
    replay.clause(appends).act("record(\"" + channel + "\", \"" + line + "\")",
                               [&] { recorder->record(channel, line); });
    texts[channel + ".txt"] += line + '\n';
    open.insert(channel + ".txt");
    expect_the_model();
  }

  void finish(const std::string& channel) {
    replay.clause(holds).act("finish(\"" + channel + "\")", [&] { recorder->finish(channel); });
    open.erase(channel + ".txt");
    expect_the_model();
  }

  void end() {
    replay.clause(holds).act("the recorder is destroyed", [&] { recorder.reset(); });
    open.clear();
    expect_the_model();
  }

  void expect_text(const std::string& name, const std::string& expected) {
    const std::string text = text_of(name);
    replay.check(text == expected, name + " to hold " + in_one_line(expected),
                 name + " holds " + in_one_line(text) + " and not " + in_one_line(expected));
  }

  void expect_the_model() {
    replay.clause(appends);
    for (const auto& [name, text] : texts) expect_text(name, text);
    replay.clause(holds).expect("held " + as_list({open.begin(), open.end()}));
    replay.clause(its_own).check(stale_closes == 0, "no second close",
                                 "a descriptor that is not open is closed");
  }

  ScratchFolder folder;
  std::unique_ptr<Recorder> recorder = make_recorder();
  std::map<std::string, std::string> texts;
  std::set<std::string> open;
  int lines = 0;
  std::function<std::string()> state = [] { return "held " + as_list(open_files_here()); };
  Replay replay{[this] { return state(); }};
};

class Recording : public testing::Test, public Scene {};

TEST_F(Recording, RecordsTwoChannels) {
  replay.when("two channels are recorded, one of which has a file already");
  put_file("a.txt", texts["a.txt"] = "old\n");
  for (const char* channel : {"a", "b", "a"}) record(channel);
  end();
}

TEST_F(Recording, EachReadingIsInItsOwnFile) {
  state = [] { return "f.txt: " + in_one_line(text_of("f.txt")); };
  replay.clause(appends).when("six channels are recorded");
  replay.act("a reading each on a to f", [&] {
    for (const std::string channel : {"a", "b", "c", "d", "e", "f"})
      recorder->record(channel, channel + '1');
  });
  DO(recorder->record("a", "a2"));
  replay.check(text_of("f.txt") == "f1\n" && text_of("a.txt") == "a1\na2\n", "a2 in a.txt alone",
               "the files do not hold just their own readings");
}

TEST_F(Recording, FinishesOneChannelAndKeepsTheOthers) {
  replay.when("the first of three channels is finished");
  for (const char* channel : {"a", "b", "c"}) record(channel);
  finish("a");
  record("c");
  finish("a");
  record("a");
  end();
}

TEST_F(Recording, KeepsAHundredChannelsOpen) {
  replay.clause(appends).when("a hundred channels are recorded twice");
  std::size_t held = 0;
  replay.act("two readings on each, and 99 are finished", [&] {
    for (int reading = 0; reading < 200; ++reading) {
      const std::string channel = std::to_string(reading % 100);
      recorder->record(channel, channel);
      texts[channel + ".txt"] += channel + '\n';
    }
    held = open_files_here().size();
    for (int channel = 0; channel < 99; ++channel) recorder->finish(std::to_string(channel));
  });
  replay.clause(holds).check(held == 100, "100 files to have been open",
                             std::to_string(held) + " files are open and not 100");
  open = {"99.txt"};
  expect_the_model();
  end();
}

TEST_F(Recording, FollowsARenamedFile) {
  replay.when("an open channel's file is renamed");
  record("a");
  replay.clause(holds).act("a.txt becomes old.txt",
                           [] { std::filesystem::rename("a.txt", "old.txt"); });
  DO(recorder->record("a", "a2"));
  expect_text("old.txt", "a1\na2\n");
  replay.check(names_here() == Names{"old.txt"}, "no new a.txt",
               "the channel's file is opened again");
}

TEST_F(Recording, TreatsDescriptorZeroLikeAnyOther) {
  close(STDIN_FILENO);
  replay.when("a channel's file is given descriptor 0");
  for (const char* channel : {"a", "b", "a"}) record(channel);
  finish("a");
  record("c");
  end();
}

TEST_F(Recording, LeavesOtherDescriptorsAlone) {
  replay.when("other code opens files between the calls");
  std::list<std::ofstream> others;  // Each takes the lowest number that is free.
  for (const std::string channel : {"a", "b", "c", "d", "e", "f"}) {
    record(channel);
    if (channel == "f") finish("b");
    others.emplace_back("other" + channel);
    open.insert("other" + channel);
  }
  replay.clause(its_own).act("the recorder is destroyed", [&] { recorder.reset(); });
  replay.expect("held [othera, otherb, otherc, otherd, othere, otherf]");
}

TEST_F(Recording, ReportsAFileThatItCannotOpenOrWrite) {
  replay.when("a channel's file cannot be opened");
  record("a");
  std::filesystem::create_directory("b.txt");
  replay.clause(reports);
  DO(recorder->record("b", "b1")).throws<std::system_error>();
  record("a");
  replay.clause(reports).when("a file that could not be opened is tried again");
  for (int attempt = 0; attempt < 2; ++attempt)
    DO(recorder->record("b", "b1")).throws<std::system_error>();
  replay.when("a file that could not be opened now can be");
  std::filesystem::remove("b.txt");
  record("b");
  replay.clause(reports).when("the disk has room for half a line");
  replay
      .act("record(\"c\", \"too long\")",
           [&] {
             const FullDisk full(4);
             recorder->record("c", "too long");
           })
      .throws<std::system_error>();
  replay.clause(appends).when("the disk has room again");
  DO(recorder->record("c", "more"));
  replay.check(text_of("c.txt").ends_with("more\n"), "c.txt to end with that line",
               "the line is not at the end of its file");
  finish("c");
  record("a");
  end();
}

TEST(RecordingSweep, FollowsTheModelThroughEverySequence) {
  every_sequence(3, [](Sequence& sequence) {
    Scene scene;
    scene.replay.when("channels are recorded and finished in turn");
    scene.record("a");
    scene.record("b");
    while (sequence.goes_on()) {
      const std::string channel(1, "abc"[sequence.choose(3)]);
      const bool records = channel == "c" ? !scene.open.contains("c.txt") : sequence.choose(2) == 0;
      records ? scene.record(channel) : scene.finish(channel);
    }
    scene.end();
  });
}

TEST(RecordingSweep, CopesWhenMemoryRunsOut) {
  every_failure_point([](Failures& failures) {
    Scene scene;
    const std::string channel = "a_name_too_long_to_fit_in_a_string";
    scene.replay.when("a fifth channel is recorded");
    for (const char* other : {"a", "b", "c", "d"}) scene.record(other);
    scene.replay.clause(reports).act("record() on a fifth", [&] {
      try {
        const Failures::OfAllocations allocations(failures);
        scene.recorder->record(channel, channel);
      } catch (...) {
        if (failures.failed().empty()) throw;
        return;
      }
      scene.texts[channel + ".txt"] = channel + '\n';
    });
    scene.finish(channel);
    scene.record("a");
    scene.end();
  });
}

}  // namespace
}  // namespace lifespan
