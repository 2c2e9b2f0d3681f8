#include <gtest/gtest.h>

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <string>
#include <string_view>

#include "adapter.hpp"
#include "support/scratch_folder.hpp"
#include "support/sequences.hpp"
#include "support/system_calls.hpp"
#include "support/unwinding.hpp"

namespace lifespan::own4 {
namespace {

using namespace support;

// The contract's clauses.
constexpr const char* maps =
    "MappedFile(path, check) opens the file for reading and maps it. text() is all of the mapped "
    "file, and descriptor() is its descriptor, which stays open and may be 0.";
constexpr const char* checks =
    "The constructor then calls check once, with that text. What check throws passes through "
    "unchanged.";
constexpr const char* empty = "An empty file is no error. Its text is empty.";
constexpr const char* reports =
    "If open, fstat or mmap fails, the constructor throws a std::system_error that holds its "
    "errno.";
constexpr const char* undoes =
    "If the constructor throws, for any reason, nothing stays open or mapped.";
constexpr const char* releases =
    "The mapping is released and then the descriptor, once each, whether the object is destroyed "
    "or its constructor throws.";
constexpr const char* stays = "A MappedFile can be neither copied nor moved.";

struct Destroy {
  void operator()(Box* box) const { destroy(box); }
};
using Mapped = std::unique_ptr<Box, Destroy>;

void accept_any(std::string_view /*text*/) {}

Mapped map(const std::string& path, const Check& check = accept_any) {
  if (!can.construct)
    missing("a public constructor that takes a path and a check, and a public destructor");
  if (!can.show) missing("a public text() const and descriptor() const");
  return Mapped(construct(path, check));
}

class HalfBuilt : public testing::Test {
 protected:
  HalfBuilt() {
    put_file("a.txt", "hello");
    put_file("empty.txt", "");
  }

 private:
  ScratchFolder folder_;
};

void expect_released(Replay& replay, const SystemCalls& calls) {
  calls.expect_open(replay, "[]");
  replay.check(calls.mapped_pages() == 0, "nothing to be mapped", "memory is left mapped");
  replay.clause(releases).check(calls.releases().empty() || calls.releases().back() == "close",
                                "munmap, and then close",
                                "the descriptor is closed before the mapping is released");
}

void expect_shows(Replay& replay, const SystemCalls& calls, const Mapped& file,
                  const std::string& path) {
  replay.throws(nullptr);
  const std::string_view shown = text(*file);
  replay.check(shown.empty() || calls.is_mapped(shown.data()), "text() to be the mapped file",
               "text() is not in mapped memory");
  replay.check(shown == text_of(path), "text() to be all of " + path,
               "text() differs from the file");
  replay.check(file_behind(descriptor(*file)) == path, "descriptor() to be open on " + path,
               "descriptor() is not open on the file");
  replay.check((fcntl(descriptor(*file), F_GETFL) & O_ACCMODE) == O_RDONLY, "O_RDONLY",
               "the file is open for writing");
}

void map_and_release(const std::string& path, const char* clause, const std::string& situation) {
  const SystemCalls calls;
  Replay replay{calls.state()};
  Mapped file;
  int times = 0;
  std::string checked;
  replay.clause(clause).when(situation);
  replay.act("{ MappedFile file(\"" + path + "\", check);", [&] {
    file = map(path, [&](std::string_view seen) {
      ++times;
      checked = seen;
    });
  });
  expect_shows(replay, calls, file, path);
  calls.expect_open(replay, '[' + path + ']');
  replay.clause(checks).check(times == 1, "one call of check",
                              "check is called " + std::to_string(times) + " times");
  replay.check(checked == text_of(path), "check to be given the text",
               "check is not given the file's text");
  replay.clause(releases).when(situation + ", and the MappedFile is destroyed").act("}", [&] {
    file.reset();
  });
  expect_released(replay, calls);
}

TEST_F(HalfBuilt, ItShowsTheFileAndThenReleasesBoth) {
  map_and_release("a.txt", maps, "a file is mapped");
}

TEST_F(HalfBuilt, ItShowsAllOfAFileOfAnySize) {
  for (const int size : {1, getpagesize(), 3 * getpagesize() + 1}) {
    put_file("b.txt", std::string(size - 1, '\0') + 'x');
    map_and_release("b.txt", maps, "a file of size " + std::to_string(size) + " is mapped");
  }
}

TEST_F(HalfBuilt, AnEmptyFileHasEmptyText) {
  map_and_release("empty.txt", empty, "the file is empty");
}

TEST_F(HalfBuilt, ZeroIsARealDescriptor) {
  const NoStandardInput no_input;
  map_and_release("a.txt", maps, "open() gives descriptor 0");
}

TEST_F(HalfBuilt, ItWorksDuringUnwindingToo) {
  during_unwinding([] { map_and_release("a.txt", maps, "a file is mapped during unwinding"); });
}

TEST_F(HalfBuilt, AMissingFileThrowsItsErrno) {
  const SystemCalls calls;
  Replay replay{calls.state()};
  replay.clause(reports).when("the file does not exist");
  expect_errno(
      replay,
      act_for_errno(replay, "MappedFile file(\"absent.txt\", check);", [] { map("absent.txt"); }),
      ENOENT);
  expect_released(replay.clause(undoes), calls);
}

TEST_F(HalfBuilt, AFailedMmapClosesTheDescriptor) {
  SystemCalls calls;
  Replay replay{calls.state()};
  calls.fail(Call::mmap, ENODEV);
  replay.clause(reports).when("mmap() fails");
  expect_errno(replay,
               act_for_errno(replay, "MappedFile file(\"a.txt\", check);", [] { map("a.txt"); }),
               ENODEV);
  expect_released(replay.clause(undoes), calls);
}

TEST_F(HalfBuilt, AFailedCheckReleasesBoth) {
  for (const std::string path : {"a.txt", "empty.txt"}) {
    const SystemCalls calls;
    Replay replay{calls.state()};
    replay.clause(checks).when("check throws");
    replay.act("MappedFile file(\"" + path + "\", check);",
               [&] { map(path, [](std::string_view /*text*/) { throw Trouble(); }); });
    replay.throws<Trouble>();
    expect_released(replay.clause(undoes), calls);
  }
}

TEST_F(HalfBuilt, ItCanBeNeitherCopiedNorMoved) {
  Replay replay{[] { return ""; }};
  replay.clause(stays).when("one MappedFile is made from another, or assigned to another");
  replay.remark("a copy", "").check(!can.copy, "an error", "a copy compiles");
  replay.remark("a move", "").check(!can.move, "an error", "a move compiles");
}

TEST_F(HalfBuilt, EveryFailurePoint) {
  const NoStandardInput no_input;
  for (const std::string path : {"a.txt", "empty.txt"}) {
    every_failure_point([&path](Failures& failures) {
      const SystemCalls calls(failures);
      Replay replay{calls.state()};
      const Check check = [&](std::string_view /*text*/) {
        replay.clause(checks);
        failures.point("check");
      };
      replay.clause(reports).when("a MappedFile is made and destroyed");
      const int got = act_for_errno(replay, "{ MappedFile file(\"" + path + "\", check); }", [&] {
        Mapped file;  // It outlives the guard: nothing is promised of a destructor's allocations.
        const Failures::OfAllocations allocations(failures);
        file = map(path, check);
      });
      const bool is_reported = calls.injected() != 0 && failures.failed() != "close()";
      if (is_reported) expect_errno(replay, got, calls.injected());
      replay.throws(failures.thrown());
      expect_released(replay.clause(undoes), calls);
    });
  }
}

TEST_F(HalfBuilt, EverySequenceOfTwoFiles) {
  put_file("b.txt", "another");
  every_sequence(4, [](Sequence& sequence) {
    const SystemCalls calls;
    Replay replay{calls.state()};
    replay.when("two MappedFiles are made and destroyed in any order");
    const std::array<std::string, 2> paths{"a.txt", "b.txt"};
    std::array<Mapped, 2> files;
    while (sequence.goes_on()) {
      const int which = sequence.choose(2);
      if (files[which]) {
        replay.clause(releases).act(paths[which] + " is let go", [&] { files[which].reset(); });
      } else {
        replay.clause(maps).act(paths[which] + " is mapped",
                                [&] { files[which] = map(paths[which]); });
      }
      for (const int each : {0, 1}) {
        if (files[each]) expect_shows(replay, calls, files[each], paths[each]);
      }
    }
    replay.clause(releases).act("the block ends", [&] { files = {}; });
    expect_released(replay, calls);
  });
}

}  // namespace
}  // namespace lifespan::own4
