// What the helpers in tests/support/ ask of the test program.
#pragma once

#include <atomic>

#include "harness/report.hpp"

namespace harness {

TestReport& this_test();
// Null unless the judge wants a trace.
Trace* tracing();

// If set, it is called once, before the tests' processes are forked. They inherit what it did.
inline void (*before_tests)() = nullptr;

// Set in the tests that come after one whose threads were all left waiting.
inline bool an_earlier_test_was_stuck = false;

// Goes up whenever a test gets any further.
inline std::atomic<unsigned> progress = 0;

// Fails the test with its story so far. For a judge it also ends the test's process, where going
// on could only crash or hang.
void fail_test(const std::string& mark, const std::string& observed);

// While one lives, only what is printed since it was made is kept, and only if the test ends
// before it does. A sweep runs the answer so often that its printing would pass the output limit.
class QuietUnlessFailing {
 public:
  QuietUnlessFailing();
  ~QuietUnlessFailing();
  QuietUnlessFailing(const QuietUnlessFailing&) = delete;
  QuietUnlessFailing& operator=(const QuietUnlessFailing&) = delete;
};

}  // namespace harness
