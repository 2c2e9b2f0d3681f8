// Watches the real calls that this thread makes, and makes them fail. See docs/sweeps.md.
//
//   SystemCalls calls;
//   calls.fail(Call::mmap, ENOMEM);
//   EXPECT_THROW(load("a.txt"), std::system_error);
//   EXPECT_EQ(calls.open_files(), "[]");
//   EXPECT_EQ(calls.misuse(), "");
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "support/callable.hpp"
#include "support/failures.hpp"
#include "support/kernel.hpp"
#include "support/replay.hpp"
#include "support/system_hooks.hpp"

namespace support {

struct Renaming {
  std::string from;
  bool within_folder;
  bool synced;  // All that the file held had been through fsync.
};

// One at a time. What was open before it was made is somebody else's.
class SystemCalls {
 public:
  [[nodiscard]] SystemCalls();
  // Each call is a failure point, but for Call::read and Call::other.
  [[nodiscard]] explicit SystemCalls(Failures& failures);
  ~SystemCalls();
  SystemCalls(const SystemCalls&) = delete;
  SystemCalls& operator=(const SystemCalls&) = delete;

  // The next `times` such calls fail. As on Linux, a close that fails has still closed.
  void fail(Call call, int error, int times = 1000);
  // For Call::read or Call::write: makes them failure points, inside a FILE* too. Of those on one
  // descriptor it takes the first five, and then the 9th, the 17th and so on.
  void also_sweep(Call call);
  // From now on such calls are no failure points.
  void spare(Call call);
  // From now on a write takes no more than this.
  void shorten_writes(std::size_t bytes);
  // Runs `look` before each call, unwatched.
  void before_each(Callable<void()> look);
  // The same, also before reads and calls such as stat, link and unlink, for every_moment(). It is
  // given "just before open() of a.txt", and "a.txt".
  using AtMoment = Callable<void(const std::string& moment, const std::string& file)>;
  void at_each_moment(AtMoment act);
  // From now on, stat and its like give `bytes` as the size of that file.
  void pretend_size(const std::string& path, std::uint64_t bytes);
  // Runs `act` after each rename that works, unwatched. It is given the name that is now free.
  void after_rename(Callable<void(const std::string&)> act);

  // The errno of the last call that was made to fail, or 0. Expect the effect of a failure only
  // if there was one: the code may have reached the kernel in a way that nothing can watch.
  int injected() const;
  // The file that it was about, without its folder.
  std::string failed_file() const;
  // What has been opened and not closed, sorted: "[a.txt, b.txt]".
  std::string open_files() const;
  std::size_t mapped_pages() const;
  bool is_mapped(const void* address) const;
  // The first release of what was not held, as in "descriptor 3 is closed twice". Or "".
  std::string misuse() const;
  // "close" and "munmap", in the order in which they happened.
  const std::vector<std::string>& releases() const;
  const std::vector<Renaming>& renamings() const;

  // For the rows of a Replay: "open [a.txt]", and what is mapped.
  Callable<Snapshot()> state() const;
  // Fails the replay after any misuse, or unless open_files() is `files`.
  void expect_open(Replay& replay, const std::string& files) const;

  struct Watch;

 private:
  Names open_names() const;

  std::unique_ptr<Watch> watch_;
};

// While it lives, descriptor 0 is free, so the next open gets it. Make it before SystemCalls.
class NoStandardInput {
 public:
  [[nodiscard]] NoStandardInput();
  ~NoStandardInput();
  NoStandardInput(const NoStandardInput&) = delete;
  NoStandardInput& operator=(const NoStandardInput&) = delete;

 private:
  int saved_;
};

// Runs `action` while descriptor 0, 1 or 2 is free, so that its first open gets that. True if it is
// still open afterwards. Use it with no SystemCalls, and only to read: a debug print would go into
// a file that is open for writing.
bool leaves_open(int standard, const Callable<void()>& action);

// What calls on files fail with, but for those that invite another try: EINTR, EAGAIN and EEXIST.
std::vector<int> awkward_errors();

// Runs `action` in the replay. Gives the errno of a std::system_error that comes out of it, or 0.
int act_for_errno(Replay& replay, const std::string& label, const Callable<void()>& action);
// The last action, which gave `got`, must have thrown a std::system_error that holds `error`.
void expect_errno(Replay& replay, int got, int error);

}  // namespace support
