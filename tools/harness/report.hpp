// How a test binary talks to the judge: through memory that the two share. Nothing that an answer
// prints or closes can touch it, and after a crash or a time-out it holds all that was said so far.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <string_view>

namespace harness {

// The memory arrives as this descriptor, which is closed before any of the answer's code runs.
inline constexpr int report_descriptor = 3;
// Set when a judge is listening. Without it the binary is plain GoogleTest, as gdb wants it.
inline constexpr const char* judged_variable = "SCOPELINGS_JUDGED";
// Printed before each test, so that the judge can tell whose output is whose.
inline constexpr std::string_view output_separator = "\x1e[next test]\x1e";
// Printed where the library would wrongly say "without an active exception".
inline constexpr const char* unwinding_message = "terminate called with an exception in flight\n";
inline constexpr const char* nothing_to_rethrow_message = "terminate called by a lone throw\n";

template <std::size_t capacity>
class Text {
 public:
  void operator=(std::string_view text) { size_ = text.copy(bytes_.data(), capacity); }
  bool empty() const { return size_ == 0; }
  // An answer may have written anything here, so the size is not trusted.
  std::string get() const { return {bytes_.data(), std::min(size_, capacity)}; }

 private:
  std::size_t size_;
  std::array<char, capacity> bytes_;
};

// What the sweeps of a test have tried.
struct Tried {
  int longest_sequence = 0;
  int sequences = 0;
  int failure_points = 0;
  int interruptions = 0;
};

// The flags are ints, since any bytes at all must be safe to read.
struct TestReport {
  int begun;
  std::size_t seal;  // Set if it ran to its end with no failure and no skip.
  int failed;
  int stuck;
  int skipped;
  int inapplicable;
  int ended;  // Its process did, with this status or signal.
  int exit_status;
  int signal;
  Tried tried;
  int runs;  // Of its sweeps, begun so far.
  Text<512> name;
  Text<256> failed_at;  // FILE:LINE
  Text<256> clause;     // Of the contract.
  Text<256> situation;  // "When stop() is called twice"
  Text<256> observed;   // "the log gets a second close"
  Text<256> if_stuck;   // What was observed, should every thread be left waiting.
  Text<256> missing;    // "a move constructor"
  Text<256> mark;       // On the story's last row: "expected closed []"
  Text<4096> message;   // GoogleTest's.
  Text<4096> story;     // A line a row, with a tab after the label.
};

// A stranger's code shares this memory, and can write any flag. It is not told the key.
inline std::size_t seal_of(const TestReport& test, std::size_t key) {
  return std::hash<std::string>()(std::to_string(key) + test.name.get() +
                                  std::to_string(test.inapplicable));
}

// See events.hpp.
struct Event {
  int happening;
  int thing;
  int lane;
  int thread;
  int line;
  int entry_line;
  int is_unwinding;
  int is_by_a_caller;  // The answer was on the stack, and is not just the function that did it.
  Text<200> text;
  Text<64> destructor;
};

struct Trace {
  // Set by the judge. With no test, nothing is traced.
  Text<512> test;
  Text<4096> file;
  int first_run;
  int goes_on_after_failure;

  std::size_t count;
  std::array<Event, 8000> events;
};

struct Report {
  int stop_at_first_failure;  // Set by the judge.
  int has_sanitizer;
  int done;
  std::size_t planned;
  std::array<TestReport, 1000> tests;
  Trace trace;
};

// The rows in two columns, and an arrow with the mark.
inline std::string laid_out(const std::string& story, const std::string& mark) {
  std::size_t width = 0;
  std::string text;
  std::string row;
  for (const bool measuring : {true, false}) {
    for (std::size_t start = 0, end = 0; start < story.size(); start = end + 1) {
      end = std::min(story.find('\n', start), story.size());
      row = story.substr(start, end - start);
      const std::size_t tab = row.find('\t');
      if (tab != std::string::npos) {
        width = std::max(width, tab);
        row.replace(tab, 1, width - tab + 3, ' ');
      }
      if (!measuring) text += (start > 0 ? "\n" : "") + row;
    }
  }
  if (mark.empty() || text.empty()) return text + mark;
  return text + (row.size() + mark.size() <= 69 ? "   <- " : "\n    <- ") + mark;
}

}  // namespace harness
