// A call fails when it is told to, however it is spelt.
#include <gtest/gtest.h>

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/failures.hpp"
#include "support/scratch_folder.hpp"
#include "support/system_calls.hpp"

namespace support {
namespace {

// Each is given a descriptor of a.txt, and gives what the call does.
using Spellings = std::map<std::string, std::function<long(int file)>>;

void expect_each_to_fail(Call call, const Spellings& spellings) {
  for (const auto& [name, make_the_call] : spellings) {
    const ScratchFolder folder;
    put_file("a.txt", "text");
    SystemCalls calls;
    const int file = open("a.txt", O_RDWR);
    calls.fail(call, EDQUOT, 1);
    const long result = make_the_call(file);
    const int error = errno;
    EXPECT_EQ(result, -1) << name;
    EXPECT_EQ(error, EDQUOT) << name;
    EXPECT_EQ(calls.injected(), EDQUOT) << name;
    EXPECT_GE(make_the_call(file), 0) << name;
  }
}

TEST(SystemCalls, EachOpenFails) {
  expect_each_to_fail(
      Call::open,
      {{"openat", [](int) { return openat(AT_FDCWD, "a.txt", O_RDONLY); }},
       {"creat", [](int) { return creat("b.txt", 0600); }},
       {"mkostemps", [](int) { return mkostemps(std::string("XXXXXX.a").data(), 2, O_CLOEXEC); }},
       {"ifstream", [](int) { return std::ifstream("a.txt") ? 0 : -1; }}});
}

TEST(SystemCalls, EachWriteFails) {
  char byte = 'x';
  const iovec piece{&byte, 1};
  expect_each_to_fail(Call::write,
                      {{"pwrite", [&](int file) { return pwrite(file, &byte, 1, 0); }},
                       {"writev", [&](int file) { return writev(file, &piece, 1); }},
                       {"pwritev", [&](int file) { return pwritev(file, &piece, 1, 0); }},
                       {"sendfile", [](int file) { return sendfile(file, file, nullptr, 0); }},
                       {"syscall", [&](int file) { return syscall(SYS_write, file, &byte, 1); }}});
}

TEST(SystemCalls, EachReadFails) {
  char byte = 0;
  const iovec piece{&byte, 1};
  expect_each_to_fail(Call::read,
                      {{"read", [&](int file) { return read(file, &byte, 1); }},
                       {"pread", [&](int file) { return pread(file, &byte, 1, 0); }},
                       {"readv", [&](int file) { return readv(file, &piece, 1); }},
                       {"syscall", [&](int file) { return syscall(SYS_read, file, &byte, 1); }}});
}

TEST(SystemCalls, EachLookAtADescriptorFails) {
  struct stat status {};
  expect_each_to_fail(
      Call::fstat,
      {{"fstat", [&](int file) { return fstat(file, &status); }},
       {"fstatat", [&](int file) { return fstatat(file, "", &status, AT_EMPTY_PATH); }}});
}

// What `use` gives in each run in which such a call has failed.
std::vector<int> results_of_failing(Call call, const std::function<int()>& use) {
  const ScratchFolder folder;
  put_file("a.txt", std::string(40, 'x'));
  std::vector<int> results;
  every_failure_point([&](Failures& failures) {
    SystemCalls calls(failures);
    for (const Call other : {Call::open, Call::close, Call::fstat}) calls.spare(other);
    calls.also_sweep(call);
    const int result = use();
    if (calls.injected() != 0) results.push_back(result);
  });
  return results;
}

TEST(SystemCalls, ReadsFailInsideAFileAndFewerOfTheLaterOnes) {
  const auto bytes_before_the_error = [] {
    std::FILE* const file = std::fopen("a.txt", "r");
    std::setvbuf(file, nullptr, _IONBF, 0);
    int count = 0;
    while (std::getc(file) != EOF) ++count;
    if (std::ferror(file) == 0 || errno != EIO) count = -1;
    std::fclose(file);
    return count;
  };
  EXPECT_EQ(results_of_failing(Call::read, bytes_before_the_error),
            (std::vector{0, 1, 2, 3, 4, 8, 16, 32}));
}

TEST(SystemCalls, ReadsFailInsideAStream) {
  const auto is_bad = [] {
    std::ifstream file("a.txt");
    std::string line;
    return std::getline(file, line).bad() ? 1 : 0;
  };
  EXPECT_EQ(results_of_failing(Call::read, is_bad), (std::vector{1, 1}));
}

TEST(SystemCalls, AWriteFailsInsideAFile) {
  const auto error_of_closing = [] {
    std::FILE* const file = std::fopen("b.txt", "w");
    std::fputs("text", file);
    return std::fclose(file) != 0 ? errno : 0;
  };
  EXPECT_EQ(results_of_failing(Call::write, error_of_closing), std::vector{ENOSPC});
}

TEST(SystemCalls, EachUseOfANameIsAMoment) {
  const ScratchFolder folder;
  std::vector<std::string> moments;
  SystemCalls calls;
  calls.at_each_moment(
      [&](const std::string& moment, const std::string& /*file*/) { moments.push_back(moment); });
  EXPECT_EQ(access("a", F_OK), -1);
  EXPECT_EQ(close(creat("a", 0600)), 0);
  EXPECT_EQ(link("a", "b"), 0);
  EXPECT_EQ(unlink("a"), 0);
  EXPECT_EQ(moments,
            (std::vector<std::string>{"just before access() of a", "just before open() of a",
                                      "just before close() of a", "just before link() of b",
                                      "just before unlink() of a"}));
}

}  // namespace
}  // namespace support
