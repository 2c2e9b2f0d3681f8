#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <string>
#include <system_error>

#include "given/log_reader.hpp"
#include "support/failures.hpp"
#include "support/replay.hpp"
#include "support/scratch_folder.hpp"
#include "support/sequences.hpp"

namespace lifespan {
namespace {

using namespace support;

// The contract's clauses.
constexpr const char* counts =
    "It counts the entries, and the errors among them, and gives the text of the last error. An "
    "empty file is a log with no entries.";
constexpr const char* rejects =
    "If the file is not a log, it throws BadLog. If the file cannot be opened or read, it throws "
    "std::system_error.";
constexpr const char* runs_out =
    "If memory runs out, it may throw anything, but it gives no wrong summary.";
constexpr const char* keeps_nothing =
    "It can be called any number of times: a call keeps nothing once it has ended.";

std::string text_of(const LogSummary& summary) {
  return "{" + std::to_string(summary.entries) + ", " + std::to_string(summary.errors) + ", " +
         in_one_line(summary.last_error) + "}";
}

struct Scene {
  Replay& summarise(const std::string& text) {
    put_file("app.log", text);
    return replay.act("summarise_log() of " + in_one_line(text),
                      [&] { summary = summarise_log("app.log"); });
  }

  void expect_summary(const LogSummary& expected) {
    replay.result(text_of(summary))
        .check(summary.entries == expected.entries && summary.errors == expected.errors &&
                   summary.last_error == expected.last_error,
               text_of(expected),
               "the summary is " + text_of(summary) + " and not " + text_of(expected));
  }

  void expect_nothing_kept() {
    replay.clause(keeps_nothing)
        .check(open_files_here().empty(), "no open files", "files are still open afterwards");
  }

  ScratchFolder folder;
  LogSummary summary;
  Replay replay{[] { return "open files: " + std::to_string(open_files_here().size()); }};
};

class LogReader : public testing::Test, public Scene {};

TEST_F(LogReader, SummarisesALog) {
  replay.clause(counts).when("a log has three entries");
  summarise("#log\nERROR no disk\nERROR no route\nINFO up\n");
  expect_summary({3, 2, "no route"});
}

TEST_F(LogReader, IsAsFitAfterADayAsBefore) {
  replay.clause(keeps_nothing).when("a log is summarised every hour for a day").note("at first");
  replay.act("a day of calls", [&] {
    std::string text;
    for (int hour = 0; hour < 24; ++hour) {
      text += text.empty() ? "#log\n" : "INFO up\n";
      if (hour % 4 == 3) text.clear();
      put_file("app.log", text);
      summarise_log("app.log");
    }
  });
  expect_nothing_kept();
}

TEST_F(LogReader, ReadsAnEmptyFileAndALongOne) {
  replay.clause(counts).when("the file is empty");
  summarise("");
  expect_summary({});
  expect_nothing_kept();
  replay.clause(counts).when("a line is very long");
  const std::string text(70'000, 'x');
  summarise("#log\nERROR " + text + "\nINFO up\n");
  expect_summary({2, 1, text});
  expect_nothing_kept();
}

TEST_F(LogReader, TakesAnyByteForText) {
  std::string text;
  for (int byte = 255; byte > 0; --byte) {
    if (byte != '\n') text += static_cast<char>(byte);
  }
  replay.clause(counts).when("an entry's text is not ASCII");
  put_file("app.log", "#log\nERROR " + text + "\nINFO up\n");
  replay.act("summarise_log() of an error with bytes 255 to 1",
             [&] { summary = summarise_log("app.log"); });
  replay.check(summary.entries == 2 && summary.last_error == text,
               "two entries, and the same bytes", "the text is cut short or changed");
}

TEST_F(LogReader, RejectsWhatIsNotALog) {
  for (const char* text : {"INFO up\n", "\n#log\n", "#logs\n", "#log\nINFO up\nOOPS down\n",
                           "#log\nERRORS\n", "#log\n INFO\n"}) {
    replay.clause(rejects).when("the file is not a log");
    summarise(text).throws<BadLog>();
    expect_nothing_kept();
  }
}

TEST_F(LogReader, ReportsAFileThatItCannotRead) {
  replay.clause(rejects).when("there is no such file");
  DO(summarise_log("missing.log")).throws<std::system_error>();
  replay.when("the path is a folder, which opens but cannot be read");
  std::filesystem::create_directory("old");
  DO(summarise_log("old")).throws<std::system_error>();
  expect_nothing_kept();
}

TEST(LogReaderSweep, SummarisesEveryShortLog) {
  every_sequence(3, [](Sequence& sequence) {
    constexpr std::array lines{"", "INFO up", "ERROR", "ERROR no disk"};
    Scene scene;
    std::string text = "#log";
    LogSummary expected;
    while (sequence.goes_on()) {
      const int line = sequence.choose(lines.size());
      text.append("\n").append(lines.at(line));
      if (line >= 1) ++expected.entries;
      if (line >= 2) ++expected.errors;
      if (line >= 2) expected.last_error = line == 3 ? "no disk" : "";
    }
    scene.replay.clause(counts).when("a short log is summarised");
    scene.summarise(text);
    scene.expect_summary(expected);
    scene.expect_nothing_kept();
  });
}

TEST(LogReaderSweep, CopesWhenMemoryRunsOut) {
  every_failure_point([](Failures& failures) {
    Scene scene;
    Replay& replay = scene.replay;
    const std::string error = "a text that is too long to fit inside a string";
    put_file("app.log", "#log\nINFO up\nERROR " + error + "\n");
    bool threw = false;
    replay.clause(runs_out).when("a log is summarised").act("summarise_log()", [&] {
      try {
        const Failures::OfAllocations allocations(failures);
        scene.summary = summarise_log("app.log");
      } catch (...) {
        if (failures.failed().empty()) throw;
        threw = true;
      }
    });
    if (!threw) scene.expect_summary({2, 1, error});
    scene.expect_nothing_kept();
  });
}

}  // namespace
}  // namespace lifespan
