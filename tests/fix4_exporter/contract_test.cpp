#include <gtest/gtest.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <filesystem>
#include <string>

#include "given/exporter.hpp"
#include "support/failures.hpp"
#include "support/replay.hpp"
#include "support/scratch_folder.hpp"

namespace lifespan {
namespace {

using namespace support;

// The contract's clauses.
constexpr const char* exports =
    "It replaces target with convert(row) and a newline for each row of source, in order, and "
    "returns done. Until then, and if it fails, target is as it was.";
constexpr const char* locks =
    "While it works or tidies up, the file TARGET.lock exists. If that exists already, it returns "
    "busy and changes nothing.";
constexpr const char* reports =
    "If source cannot be opened or read, it returns cannot_read. If it cannot make the lock, or "
    "write or replace target, it returns cannot_write.";
constexpr const char* passes_on =
    "Whatever convert throws passes through unchanged. If memory runs out, it may throw or return "
    "a failure.";
constexpr const char* tidies =
    "Once it has ended, it has no file open, and has left no file but target.";

std::string words_for(Outcome outcome) {
  constexpr std::array names{"done", "busy", "cannot_read", "cannot_write"};
  return names.at(static_cast<std::size_t>(outcome));
}

std::string bracket(const std::string& row) { return '<' + row + '>'; }

struct Scene {
  Scene() {
    put_file("in", "a\nb\n");
    put_file("out", "old\n");
  }

  Replay& run(const std::string& source = "in", const std::string& target = "out",
              const Convert& convert = bracket) {
    return replay.act("export \"" + source + "\" to \"" + target + '"',
                      [&] { outcome = export_rows(source, target, convert); });
  }

  void expect_outcome(Outcome expected) {
    replay.result(words_for(outcome))
        .check(outcome == expected, words_for(expected),
               "the outcome is " + words_for(outcome) + " and not " + words_for(expected));
  }

  void expect_left(const std::string& expected, const std::string& files = "[in, out]") {
    const std::string text = text_of("out");
    replay.clause(exports).check(
        text == expected, "the target to hold " + in_one_line(expected),
        "the target holds " + in_one_line(text) + " and not " + in_one_line(expected));
    replay.clause(tidies).expect("there " + files);
    const std::string open = as_list(open_files_here());
    replay.check(open == "[]", "no open files, but found " + open,
                 "a file is still open afterwards");
  }

  ScratchFolder folder;
  Outcome outcome{};
  Replay replay{[] { return "there " + as_list(names_here()); }};
};

// Has the kernel note each name that comes into the working folder or leaves it.
class FolderWatch {
 public:
  FolderWatch() = default;
  ~FolderWatch() {
    if (descriptor_ != -1) ::close(descriptor_);
  }
  FolderWatch(const FolderWatch&) = delete;
  FolderWatch& operator=(const FolderWatch&) = delete;

  bool works() const { return watch_ != -1; }

  // What has happened since the last call, as in "+out.lock" and "-out.lock".
  Names changes() const {
    std::array<char, 8192> events{};
    const ssize_t size = ::read(descriptor_, events.data(), events.size());
    Names changes;
    for (ssize_t at = 0; at < size;) {
      inotify_event event{};
      std::memcpy(&event, &events.at(at), sizeof event);
      const std::string name = event.len == 0 ? "" : &events.at(at + sizeof event);
      changes.push_back(((event.mask & (IN_DELETE | IN_MOVED_FROM)) != 0 ? '-' : '+') + name);
      at += static_cast<ssize_t>(sizeof event + event.len);
    }
    return changes;
  }

 private:
  int descriptor_ = ::inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  int watch_ = ::inotify_add_watch(descriptor_, ".", IN_CREATE | IN_DELETE | IN_MOVE);
};

class Export : public testing::Test, public Scene {};

TEST_F(Export, ConvertsEachRow) {
  replay.clause(exports).when("two rows are exported");
  run();
  expect_outcome(Outcome::done);
  expect_left("<a>\n<b>\n");
}

TEST(ExportEachNight, ABadNightDoesNotSpoilTheNext) {
  const ScratchFolder folder;
  std::string result;
  Replay replay{[&] { return result; }};
  const auto night = [&](const char* label, const char* rows) {
    put_file("in", rows);
    replay.act(label, [&] {
      try {
        result = words_for(export_rows("in", "out", [](const std::string& row) {
          return std::to_string(std::stoi(row) * 100);
        }));
      } catch (...) {
        result = "failed";
      }
    });
  };
  replay.clause(tidies).when("an export follows one that failed");
  night("Monday's export", "1\n2\n");
  night("Tuesday's export", "3\nn/a\n");
  night("Wednesday's export", "5\n6\n");
  replay.check(result == "done", "done", "the outcome is " + result + " and not done");
}

TEST_F(Export, HandlesEveryShapeOfSource) {
  const std::string row(70'000, 'x');
  const std::array<std::array<std::string, 2>, 3> cases{
      {{"", ""}, {"\na\n\nb", "<>\n<a>\n<>\n<b>\n"}, {row, bracket(row) + '\n'}}};
  for (const auto& [rows, expected] : cases) {
    put_file("in", rows);
    replay.clause(exports).when("the source holds " + in_one_line(rows));
    run();
    expect_outcome(Outcome::done);
    expect_left(expected);
  }
}

TEST_F(Export, WritesWhateverConvertGives) {
  for (const std::string& converted : {std::string(), std::string("100%s\n\xff\0!", 9)}) {
    replay.clause(exports).when(converted.empty() ? "convert gives an empty string"
                                                  : "convert gives bytes of every kind");
    run("in", "out", [&](const std::string&) { return converted; });
    expect_outcome(Outcome::done);
    const std::string line = converted + '\n';
    replay.check(text_of("out") == line + line, "that and a newline for each row",
                 "the target holds something else");
  }
}

TEST_F(Export, IsNotPutOffByAnOldPartFile) {
  std::filesystem::remove("out");
  put_file("out.part", "left by a power cut\n");
  replay.clause(exports).when("there is no target yet, and an old out.part");
  run();
  expect_outcome(Outcome::done);
  const std::string text = text_of("out");
  replay.check(text == "<a>\n<b>\n", "just the two rows", "the target holds " + in_one_line(text));
}

TEST_F(Export, HoldsTheLockAndSparesTheTargetWhileItWorks) {
  bool was_locked = true;
  bool was_old = true;
  replay.clause(locks).when("convert looks at the folder");
  run("in", "out", [&](const std::string& row) {
    was_locked &= std::filesystem::exists("out.lock");
    was_old &= text_of("out") == "old\n";
    return row;
  }).check(was_locked, "out.lock to exist meanwhile", "there is no lock file");
  replay.clause(exports).check(was_old, "the old target meanwhile",
                               "the target has changed already");
}

TEST_F(Export, GivesUpTheLockLast) {
  const FolderWatch watch;
  if (!watch.works()) return does_not_apply();
  const auto expect_it_was_locked = [&] {
    bool is_locked = false;
    for (const std::string& change : watch.changes()) {
      const std::string name = change.substr(1);
      replay.remark("  " + name + (change[0] == '+' ? " comes" : " goes"), "");
      if (name == "out.lock") is_locked = change[0] == '+';
      replay.clause(locks).check(is_locked || (name != "out" && name != "out.part"),
                                 "out.lock to outlast the work on " + name,
                                 name + " comes or goes while there is no lock file");
      replay.clause(exports).check(change != "-out", "one rename to replace it",
                                   "there is no target for a moment");
    }
  };
  replay.clause(locks).when("an export succeeds");
  run();
  expect_it_was_locked();
  replay.when("convert throws");
  run("in", "out", [](const std::string&) -> std::string { throw Trouble(); }).throws<Trouble>();
  expect_it_was_locked();
  replay.when("the disk is full");
  const FullDisk disk(2);
  run();
  expect_it_was_locked();
}

TEST_F(Export, LeavesAnotherExportAlone) {
  put_file("out.lock", "theirs");
  put_file("out.part", "theirs");
  replay.clause(locks).when("another export holds the lock");
  run();
  expect_outcome(Outcome::busy);
  replay.expect("there [in, out, out.lock, out.part]")
      .check(text_of("out.lock") == "theirs" && text_of("out.part") == "theirs",
             "its files to be unchanged", "one of its files is changed");
  expect_left("old\n", "[in, out, out.lock, out.part]");
}

TEST_F(Export, ReportsASourceThatItCannotRead) {
  std::filesystem::create_directory("folder");
  for (const std::string source : {"missing", "folder"}) {
    replay.clause(reports).when(source == "folder" ? "the source is a folder"
                                                   : "the source is missing");
    run(source);
    expect_outcome(Outcome::cannot_read);
    expect_left("old\n", "[folder, in, out]");
  }
}

TEST_F(Export, ReportsATargetThatItCannotReplace) {
  std::filesystem::create_directory("folder");
  for (const std::string target : {"missing/out", "folder"}) {
    replay.clause(reports).when(target == "folder" ? "the target is a folder"
                                                   : "the target's folder is missing");
    run("in", target);
    expect_outcome(Outcome::cannot_write);
    expect_left("old\n", "[folder, in, out]");
  }
}

TEST_F(Export, CopesWithAPartFileThatItCannotOpen) {
  std::filesystem::create_directories("out.part/taken");
  replay.clause(reports).when("out.part is a folder");
  run();
  // It may have done without that name.
  if (outcome != Outcome::done) expect_outcome(Outcome::cannot_write);
  replay.act("the folder is removed", [] { std::filesystem::remove_all("out.part"); });
  expect_left(outcome == Outcome::done ? "<a>\n<b>\n" : "old\n");
}

TEST_F(Export, ReportsAFullDisk) {
  // A short row fails only when the buffer is written out, and a long one at once.
  for (const std::size_t length : {10, 70'000}) {
    put_file("in", std::string(length, 'x'));
    replay.clause(reports).when("the disk has no room for a row of " + std::to_string(length) +
                                " bytes");
    replay.act("export to a full disk", [&] {
      const FullDisk full(4);
      outcome = export_rows("in", "out", bracket);
    });
    expect_outcome(Outcome::cannot_write);
    expect_left("old\n");
  }
}

TEST(ExportSweep, TidiesUpWhateverConvertThrows) {
  every_failure_point([](Failures& failures) {
    Scene scene;
    scene.replay.clause(passes_on).when("two rows are exported");
    scene
        .run("in", "out",
             [&](const std::string& row) {
               failures.point("convert(\"" + row + "\")");
               return row;
             })
        .throws(failures.thrown());
    scene.expect_left(failures.failed().empty() ? "a\nb\n" : "old\n");
  });
}

TEST(ExportSweep, TidiesUpWhenMemoryRunsOut) {
  every_failure_point([](Failures& failures) {
    Scene scene;
    // Both are too long to fit inside a string, so that each copy of one allocates.
    const std::string row(40, 'x');
    const std::string target = "./././././././././out";
    const Convert convert = bracket;
    put_file("in", row + '\n');
    bool is_done = false;
    scene.replay.clause(passes_on).when("a row is exported").act("export a row", [&] {
      try {
        const Failures::OfAllocations allocations(failures);
        is_done = export_rows("in", target, convert) == Outcome::done;
      } catch (...) {
        if (failures.failed().empty()) throw;
      }
    });
    scene.expect_left(is_done || failures.failed().empty() ? bracket(row) + '\n' : "old\n");
  });
}

}  // namespace
}  // namespace lifespan
