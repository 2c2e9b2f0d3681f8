// The main() of every test binary. For the judge it runs each test in a process of its own, so
// that one test's crash, leak or static variable cannot touch another.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>
#include <vector>

#include "harness/report.hpp"

namespace harness {

// Null in a build without sanitizers.
[[gnu::weak]] std::size_t allocated_bytes() asm("__sanitizer_get_current_allocated_bytes");
[[gnu::weak]] void symbolize(void*, const char*, char*,
                             std::size_t) asm("__sanitizer_symbolize_pc");

namespace {

bool judged = false;
bool heap_is_as_before = false;

std::size_t heap_size() { return allocated_bytes != nullptr ? allocated_bytes() : 0; }

class Reporter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (result.passed()) return;
    if (result.file_name() != nullptr) {
      report("at", fmt::format("{}:{}", result.file_name(), result.line_number()));
    }
    report("failure", result.skipped() ? skipped_message : result.message());
  }

  void OnTestStart(const testing::TestInfo& /*test*/) override { heap_at_start_ = heap_size(); }

  void OnTestEnd(const testing::TestInfo& test) override {
    heap_is_as_before = heap_size() == heap_at_start_;
    if (test.result()->Passed()) report("passed");
  }

  std::size_t heap_at_start_ = 0;
};

// Every test but those named on the command line, and those that GoogleTest calls disabled.
std::vector<std::string> plan(const std::vector<std::string>& left_out) {
  std::vector<std::string> names;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int s = 0; s < all.total_test_suite_count(); ++s) {
    const testing::TestSuite& suite = *all.GetTestSuite(s);
    for (int t = 0; t < suite.total_test_count(); ++t) {
      const std::string name = fmt::format("{}.{}", suite.name(), suite.GetTestInfo(t)->name());
      const bool wanted = std::count(left_out.begin(), left_out.end(), name) == 0;
      if (wanted && name.find("DISABLED_") == std::string::npos) names.push_back(name);
    }
  }
  return names;
}

// A sanitizer's report waits for the debug information to load. After one crash others are
// likely, so load it here, where each later test's process inherits it.
void load_symbols() {
  if (symbolize == nullptr) return;
  std::array<char, 64> name{};
  symbolize(__builtin_return_address(0), "%f", name.data(), name.size());
}

void run_in_own_process(const std::string& name) {
  fmt::print("{}", output_separator);
  std::fflush(nullptr);
  report("begin", name);
  const pid_t child = fork();
  if (child == 0) {
    testing::GTEST_FLAG(filter) = name;
    std::ignore = RUN_ALL_TESTS();  // The records carry the result.
    std::exit(0);                   // Not _exit: the leak check and static destructors must run.
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) std::abort();
  if (WIFSIGNALED(status)) {
    report("signal", std::to_string(WTERMSIG(status)));
  } else {
    report("exit", std::to_string(WEXITSTATUS(status)));
  }
  if (status != 0) load_symbols();
}

}  // namespace

void end_failed_test() {
  if (!judged) return;
  std::fflush(stdout);
  _exit(0);
}

void report(std::string_view kind, std::string_view text) {
  if (!judged) return;
  std::string record = fmt::format("{} {}", kind, text);
  std::replace(record.begin(), record.end(), '\0', '?');
  if (write(report_descriptor, record.c_str(), record.size() + 1) < 0) std::abort();
}

// LeakSanitizer asks this at exit. Its search takes longer than most tests, and a test that freed
// every byte that it allocated has no leak to find.
int skip_leak_search() asm("__lsan_is_turned_off");
int skip_leak_search() { return heap_is_as_before ? 1 : 0; }

}  // namespace harness

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  harness::judged = std::getenv(harness::judged_variable) != nullptr;
  if (!harness::judged) return RUN_ALL_TESTS();

  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // Keeps what was printed before a crash.
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new harness::Reporter);

  const std::vector<std::string> names = harness::plan({argv + 1, argv + argc});
  for (const std::string& name : names) harness::report("plan", name);
  for (const std::string& name : names) harness::run_in_own_process(name);
  harness::report("done");
  _exit(0);  // Each test's process has already done the checks that come at exit.
}
