// How a test binary talks to the judge. Records go down a descriptor of their own, so nothing
// that an answer prints can be mistaken for a result. Each is "kind text", ended by a NUL:
//
//   plan NAME      once for each test, before any runs
//   begin NAME     the test's process is about to start
//   story TEXT     its replay so far
//   failure TEXT   an assertion failed; `at FILE:LINE` comes just before
//   passed         the test ran to its end with no failure and no skip
//   exit N         its process ended with that status; or `signal N`
//   done           every test has run
#pragma once

#include <string_view>

namespace harness {

inline constexpr int report_descriptor = 3;
// Set when a judge is listening. Without it the binary is plain GoogleTest, as gdb wants it.
inline constexpr const char* judged_variable = "SCOPELINGS_JUDGED";
// Printed before each test, so that the judge can tell whose output is whose.
inline constexpr std::string_view output_separator = "\x1e[next test]\x1e";

// A skip is reported as a failure with this text.
inline constexpr std::string_view skipped_message = "The test was skipped.";

void report(std::string_view kind, std::string_view text = {});

// For a judge, ends this test's process: going on after a failure could only crash or hang.
void end_failed_test();

}  // namespace harness
