// The main() of every test binary. For the judge it runs each test in a process of its own, so
// that one test's crash, leak or static variable cannot touch another.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <tuple>

#include "harness/events.hpp"
#include "harness/sanitizers.hpp"
#include "harness/this_test.hpp"

namespace harness {

// Its address is the key. Only a class's programs are linked with one.
[[gnu::weak]] extern const char key asm("scopelings_key");

namespace {

Report* report = nullptr;  // Null unless a judge is listening.
TestReport unjudged;
TestReport* current = &unjudged;
bool heap_is_as_before = false;
bool is_traced = false;

// Far from the numbers that an answer's own files get.
constexpr int held_output = 250;
constexpr int real_output = 251;

// Before the answer's static variables are made.
[[gnu::constructor(101)]] void connect_to_judge() {
  if (std::getenv(judged_variable) == nullptr) return;
  void* const memory =
      mmap(nullptr, sizeof(Report), PROT_READ | PROT_WRITE, MAP_SHARED, report_descriptor, 0);
  if (memory == MAP_FAILED) std::abort();
  report = static_cast<Report*>(memory);
  report->has_sanitizer = has_sanitizer() ? 1 : 0;
  close(report_descriptor);
  is_traced = !report->trace.test.empty();

  const int file = memfd_create("output", 0);
  fcntl(file, F_SETFL, O_APPEND);
  dup2(file, held_output);
  close(file);
  dup2(STDOUT_FILENO, real_output);
}

void print_to(int descriptor) {
  std::fflush(stdout);
  dup2(descriptor, STDOUT_FILENO);
  dup2(descriptor, STDERR_FILENO);
}

void release_held_output() {
  std::array<char, 4096> block;
  off_t done = 0;
  for (ssize_t size = 0; (size = pread(held_output, block.data(), block.size(), done)) > 0;
       done += size) {
    std::ignore = write(real_output, block.data(), size);
  }
  std::ignore = ftruncate(held_output, 0);
}

std::size_t heap_size() { return allocated_bytes != nullptr ? allocated_bytes() : 0; }

class Reporter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (result.passed() || current->failed != 0 || current->skipped != 0) return;
    (result.skipped() ? current->skipped : current->failed) = 1;
    current->message = result.message();
    if (result.file_name() == nullptr) return;
    current->failed_at = result.file_name() + (':' + std::to_string(result.line_number()));
  }

  void OnTestStart(const testing::TestInfo& /*test*/) override {
    if (report == nullptr) unjudged = {};
    heap_at_start_ = heap_size();
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (current->runs == 0) tell(Happening::run_ends);
    heap_is_as_before = heap_size() == heap_at_start_ || is_traced;
    if (test.result()->Passed() && current->failed == 0)
      current->seal = seal_of(*current, reinterpret_cast<std::size_t>(&key));
  }

  std::size_t heap_at_start_ = 0;
};

// Every test but those named on the command line, and those that GoogleTest calls disabled.
void plan(char** left_out, char** end) {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int s = 0; s < all.total_test_suite_count(); ++s) {
    const testing::TestSuite& suite = *all.GetTestSuite(s);
    for (int t = 0; t < suite.total_test_count() && report->planned < report->tests.size(); ++t) {
      const std::string name = std::string(suite.name()) + '.' + suite.GetTestInfo(t)->name();
      if (std::count(left_out, end, name) > 0 || name.find("DISABLED_") != std::string::npos)
        continue;
      if (!is_traced || name == report->trace.test.get())
        report->tests[report->planned++].name = name;
    }
  }
}

// A sanitizer's report waits for the debug information to load. After one crash others are
// likely, so load it here, where each later test's process inherits it.
void load_symbols() {
  if (symbolize == nullptr) return;
  std::array<char, 64> name{};
  symbolize(__builtin_return_address(0), "%f", name.data(), name.size());
}

// GCC's code calls std::terminate without catching the exception that is leaving a destructor.
void tell_of_exception_in_flight() {
  if (std::uncaught_exceptions() == 0 || std::current_exception())
    __gnu_cxx::__verbose_terminate_handler();
  std::fputs(unwinding_message, stderr);
  std::abort();
}

// True if it passed.
bool run_in_own_process(TestReport& test) {
  std::fwrite(output_separator.data(), 1, output_separator.size(), stdout);
  std::fflush(nullptr);
  current = &test;
  test.begun = 1;
  const pid_t child = fork();
  if (child == 0) {
    testing::GTEST_FLAG(filter) = test.name.get();
    std::ignore = RUN_ALL_TESTS();  // The report carries the result.
    std::exit(0);                   // Not _exit: the leak check and static destructors must run.
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) std::abort();
  release_held_output();
  test.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  test.exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  test.ended = 1;
  an_earlier_test_was_stuck |= test.stuck != 0;
  if (status != 0 && report->stop_at_first_failure == 0) load_symbols();
  return status == 0 && test.seal != 0;
}

}  // namespace

TestReport& this_test() { return *current; }

Trace* tracing() { return is_traced ? &report->trace : nullptr; }

void fail_test(const std::string& mark, const std::string& observed) {
  if (report == nullptr) {
    ADD_FAILURE() << laid_out(current->story.get(), mark);
    return;
  }
  if (current->failed == 0) {
    current->mark = mark;
    current->observed = observed;
    current->failed = 1;
    tell(Happening::check_fails, observed.empty() ? mark : observed);
  }
  // A trace is to show what the destructors then release, and what nothing does.
  if (is_traced && report->trace.goes_on_after_failure != 0 && !mark.empty()) return;
  std::fflush(stdout);
  _exit(0);
}

QuietUnlessFailing::QuietUnlessFailing() {
  ++current->runs;
  tell(Happening::run_begins);
  if (report != nullptr) print_to(held_output);
}

QuietUnlessFailing::~QuietUnlessFailing() {
  if (report == nullptr) return;
  tell(Happening::run_ends);
  print_to(real_output);
  std::ignore = ftruncate(held_output, 0);
}

// LeakSanitizer asks this at exit. Its search takes longer than most tests, and a test that freed
// every byte that it allocated has no leak to find.
int skip_leak_search() asm("__lsan_is_turned_off");
int skip_leak_search() { return heap_is_as_before ? 1 : 0; }

}  // namespace harness

int main(int argc, char** argv) {
  using harness::report;
  testing::InitGoogleTest(&argc, argv);
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  listeners.Append(new harness::Reporter);  // GoogleTest owns it.
  if (report == nullptr) return RUN_ALL_TESTS();

  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // Keeps what was printed before a crash.
  const std::unique_ptr<testing::TestEventListener> silenced(
      listeners.Release(listeners.default_result_printer()));

  std::set_terminate(harness::tell_of_exception_in_flight);
  if (harness::before_tests != nullptr) harness::before_tests();
  harness::plan(argv + 1, argv + argc);
  for (std::size_t index = 0; index < report->planned; ++index) {
    if (!harness::run_in_own_process(report->tests[index]) && report->stop_at_first_failure != 0)
      break;
  }
  report->done = 1;
  _exit(0);  // Each test's process has already done the checks that come at exit.
}
