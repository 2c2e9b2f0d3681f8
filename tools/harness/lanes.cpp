#include "harness/lanes.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <tuple>

#include "support/sanitizers.hpp"

namespace harness {
namespace {

// The second lane's own pair.
constexpr int early_held_output = 252;
constexpr int early_output = 253;
// More than the judge will take, and far less than a file may hold.
constexpr off_t too_much_output = 2 << 20;

off_t size_of(int file) {
  struct stat status {};
  fstat(file, &status);
  return status.st_size;
}

void copy_part(int file, off_t start, off_t end, int to) {
  std::array<char, 4096> block;
  for (ssize_t size = 0; start < end; start += size) {
    size = pread(file, block.data(), std::min<off_t>(block.size(), end - start), start);
    if (size <= 0) return;
    std::ignore = write(to, block.data(), size);
  }
}

void empty_into(int file, int to) {
  copy_part(file, 0, std::min(size_of(file), too_much_output), to);
  std::ignore = ftruncate(file, 0);
}

// A sanitizer's report waits for the debug information to load. After one crash others are
// likely, so load it here, where each later test's process inherits it.
void load_symbols() {
  if (support::symbolize == nullptr) return;
  std::array<char, 64> name{};
  support::symbolize(__builtin_return_address(0), "%f", name.data(), name.size());
}

class Lanes {
 public:
  Lanes(Report& report, void (*run_test)(TestReport&))
      : report_(report), run_test_(run_test), first_early_(report.planned) {
    if (report.has_two_lanes == 0) return;
    open_memory_file(early_held_output);
    open_memory_file(early_output);
  }

  // True if it passed.
  bool take_turn(std::size_t index) {
    TestReport& test = report_.tests[index];
    std::fwrite(output_separator.data(), 1, output_separator.size(), stdout);
    std::fflush(nullptr);
    test.begun = 1;
    const int status = index < first_early_ ? run_now(index) : finish_early_one(index);
    test.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    test.exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    test.ended = 1;
    support::an_earlier_test_was_stuck |= test.stuck != 0;
    if (status != 0 && report_.stop_at_first_failure == 0) {
      load_symbols();
      // With Clang that starts a program, which two tests cannot talk to at once.
      may_start_early_ = false;
    }
    return status == 0 && test.seal != 0;
  }

 private:
  struct Early {
    int status;
    off_t output_start;  // In early_output.
    off_t output_end;
  };

  pid_t start(std::size_t index, bool is_early) {
    const pid_t child = fork();
    if (child < 0) std::abort();
    if (child > 0) return child;
    if (report_.has_two_lanes != 0) enter_lane(is_early);
    run_test_(report_.tests[index]);
    std::abort();
  }

  static void enter_lane(bool is_early) {
    if (is_early) {
      dup2(early_held_output, held_output);
      for (const int stream : {STDOUT_FILENO, STDERR_FILENO, real_output})
        dup2(early_output, stream);
    }
    // A folder each, in case the answer writes a file under a fixed name.
    const char* const folder = is_early ? "2" : "1";
    mkdir(folder, S_IRWXU);
    if (chdir(folder) != 0) std::abort();
  }

  int run_now(std::size_t index) {
    const pid_t child = start(index, false);
    for (int status = 0;;) {
      if (may_start_early_ && early_child_ == 0 && first_early_ > index + 1 &&
          size_of(early_output) < too_much_output) {
        early_[--first_early_].output_start = size_of(early_output);
        early_child_ = start(first_early_, true);
      }
      const pid_t ended = wait(&status);
      if (ended < 0) std::abort();
      if (ended == early_child_) note_early_end(status);
      if (ended != child) continue;
      empty_into(held_output, real_output);
      return status;
    }
  }

  void note_early_end(int status) {
    empty_into(early_held_output, early_output);
    early_[first_early_].status = status;
    early_[first_early_].output_end = size_of(early_output);
    early_child_ = 0;
  }

  // It may still be running, and may never end, so what it prints is passed on as it comes.
  int finish_early_one(std::size_t index) {
    Early& early = early_[index];
    while (early_child_ != 0) {
      const off_t end = size_of(early_output);
      copy_part(early_output, early.output_start, end, real_output);
      early.output_start = end;
      int status = 0;
      const pid_t ended = waitpid(early_child_, &status, WNOHANG);
      if (ended < 0) std::abort();
      ended == 0 ? void(usleep(1000)) : note_early_end(status);
    }
    copy_part(early_output, early.output_start, early.output_end, real_output);
    return early.status;
  }

  Report& report_;
  void (*run_test_)(TestReport&);
  std::size_t first_early_;  // The second lane has taken this test, and all after it.
  pid_t early_child_ = 0;    // Which runs that one, if it has not ended.
  bool may_start_early_ = report_.has_two_lanes != 0;
  std::array<Early, most_tests> early_{};
};

}  // namespace

void open_memory_file(int descriptor) {
  const int file = memfd_create("output", 0);
  fcntl(file, F_SETFL, O_APPEND);
  dup2(file, descriptor);
  close(file);
}

void run_in_lanes(Report& report, void (*run_test)(TestReport&)) {
  Lanes lanes(report, run_test);
  for (std::size_t index = 0; index < report.planned; ++index) {
    if (!lanes.take_turn(index) && report.stop_at_first_failure != 0) return;
  }
}

}  // namespace harness
