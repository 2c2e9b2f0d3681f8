// Runs each test in a process of its own, so that one test's crash, leak or static variable cannot
// touch another.
#pragma once

#include "harness/report.hpp"

namespace harness {

// Far from the numbers that an answer's own files get. A sweep prints to the first, and what is
// left there when a test ends follows the rest of its output.
inline constexpr int held_output = 250;
inline constexpr int real_output = 251;

// Opens an empty file in memory, as that descriptor.
void open_memory_file(int descriptor);

// The tests run in order. If the report allows, a second lane starts from the last test and works
// back, since the slow sweeps come last. Its results and output are kept until their turn comes,
// so the judge is told just what one lane would have told it.
//
// `run_test` is called in the test's process, and ends it.
void run_in_lanes(Report& report, void (*run_test)(TestReport&));

}  // namespace harness
