// The main() of each step's CMake target. Run by hand or in a debugger, it is plain GoogleTest.
// ctest sets SCOPELINGS_EVIDENCE to a file and runs one test at a time. Only "passed" there is a
// pass, so a call of exit(0) is none.
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "limits.hpp"
#include "support/heap.hpp"
#include "support/last_words.hpp"
#include "support/unhooked.hpp"

#ifdef _MSC_VER
#include <crtdbg.h>
#endif

namespace {

using namespace support;

const std::filesystem::path* evidence_file = nullptr;
bool has_passed = false;

void testify(const char* word) { std::ofstream(*evidence_file) << word; }

[[noreturn]] void conclude(const char* word) {
  const Unhooked unhooked;
  testify(word);
  std::fflush(nullptr);
  std::_Exit(has_passed ? 0 : 1);
}

[[noreturn]] void fail_after_all(const char* sentence) {
  std::puts(sentence);
  has_passed = false;
  conclude("FAILED");
}

class Witness : public testing::EmptyTestEventListener {
 public:
  bool heap_grew = false;
  std::optional<HeapWatch> heap;  // Unless a sanitizer finds the leaks.

 private:
  void OnTestStart(const testing::TestInfo& /*test*/) override {
    prepare_last_words();
    if (heap) blocks_at_start_ = heap->blocks();
  }

  // Going on could only crash or hang. A test that is run again to look for a leak has passed.
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (result.passed()) return;
    if (has_passed) conclude("passed");
    const std::string_view message = result.message();
    if (message.starts_with("Failed\n")) {
      std::puts(result.message() + 7);
    } else {
      const char* const file = result.file_name();
      std::printf("%s:%d\n%s\n", file != nullptr ? file : "", result.line_number(), message.data());
    }
    conclude(result.skipped() ? "LEFT EARLY" : "FAILED");
  }

  void OnTestEnd(const testing::TestInfo& /*test*/) override {
    if (heap && heap->end_run()) fail_after_all("The same memory is freed twice.");
    heap_grew = heap && heap->blocks() > blocks_at_start_;
  }

  std::size_t blocks_at_start_ = 0;
};

void list_checks() {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int s = 0; s < all.total_test_suite_count(); ++s) {
    const testing::TestSuite& suite = *all.GetTestSuite(s);
    for (int t = 0; t < suite.total_test_count(); ++t) {
      const std::string name = std::string(suite.name()) + '.' + suite.GetTestInfo(t)->name();
      if (name.find("DISABLED_") == std::string::npos) std::printf("check: %s\n", name.c_str());
    }
  }
}

void prepare_to_be_graded() {
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // Keeps what was printed before a crash.
#ifdef _MSC_VER
  // No dialog: nobody is there to close it.
  _CrtSetReportMode(_CRT_ASSERT, _CRTDBG_MODE_FILE);
  _CrtSetReportFile(_CRT_ASSERT, _CRTDBG_FILE_STDERR);
#endif
  std::atexit([] {
    if (has_passed) return;
    std::puts("exit() was called before the test had ended.");
    conclude("LEFT EARLY");
  });
  plain::keep_limits([](const char* reason) {
    print_account(this_test());
    std::puts(reason);
    conclude(has_passed ? "passed" : "TIMED OUT");
  });
}

}  // namespace

// Without the first, a lambda's dangling capture can pass. The second would object to GoogleTest,
// which is built without the sanitizer.
extern "C" const char* __asan_default_options() {  // NOLINT(bugprone-reserved-identifier)
  return "detect_stack_use_after_return=1:detect_container_overflow=0";
}

// The search for leaks cannot work under a debugger, and would end the program.
extern "C" int __lsan_is_turned_off() {  // NOLINT(bugprone-reserved-identifier)
#ifdef SANITIZER_FINDS_LEAKS
  std::string word;
  std::ifstream status("/proc/self/status");
  while (status >> word && word != "TracerPid:") {
  }
  return status >> word && word != "0" ? 1 : 0;
#else
  return 1;
#endif
}

int main(int argc, char** argv) {
  sweeps_may_have_no_point = true;
  testing::InitGoogleTest(&argc, argv);
  const char* const file = std::getenv("SCOPELINGS_EVIDENCE");
  if (file == nullptr) return RUN_ALL_TESTS();
  if (testing::GTEST_FLAG(list_tests)) return list_checks(), 0;

  evidence_file = new std::filesystem::path(std::filesystem::absolute(file));  // To the very end.
  prepare_to_be_graded();
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  auto* const witness = new Witness;
  listeners.Append(witness);  // GoogleTest owns it.
#ifndef SANITIZER_FINDS_LEAKS
  witness->heap.emplace(HeapWatch::overwritten);
#endif
  has_passed =
      RUN_ALL_TESTS() == 0 && testing::UnitTest::GetInstance()->successful_test_count() == 1;
  // A cache is full after a few runs. A leak goes on.
  for (int again = 0; has_passed && witness->heap_grew; ++again) {
    if (again == 5) fail_after_all("Memory leaks: each run of this test leaves more allocated.");
    has_passed = RUN_ALL_TESTS() == 0;
  }
  witness->heap.reset();
  testify(has_passed ? "passed" : "FAILED");
}
