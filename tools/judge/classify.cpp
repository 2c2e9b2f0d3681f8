#include "judge/classify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "harness/report.hpp"

namespace scopelings {
namespace {

constexpr const char* input_cause =
    "This code reads standard input, and nobody is typing during a test. Remove the std::cin, "
    "scanf or getchar.";
constexpr const char* encoding_cause =
    "This code printed bytes that are not UTF-8 text. Look for a bad pointer in what you print, "
    "or save the file as UTF-8.";

// What the harness reported of one test. See harness/report.hpp.
struct Record {
  std::string name;
  bool begun = false;
  bool passed = false;
  bool ended = false;
  int exit_status = 0;
  int signal = 0;
  std::string story{};
  std::string failure{};
  std::string failed_at{};
};

struct Report {
  std::vector<Record> tests;
  bool done = false;
};

void apply(const std::string& kind, const std::string& text, Record& test) {
  const auto number = static_cast<int>(std::strtol(text.c_str(), nullptr, 10));
  if (kind == "story") test.story = text;
  if (kind == "at" && test.failure.empty()) test.failed_at = text;
  if (kind == "failure" && test.failure.empty()) test.failure = text.empty() ? "Failed" : text;
  if (kind == "passed") test.passed = true;
  if (kind == "exit") test.exit_status = number;
  if (kind == "signal") test.signal = number;
  if (kind == "exit" || kind == "signal") test.ended = true;
}

Report parse_report(const std::string& records) {
  constexpr std::size_t most_tests = 1000;
  Report report;
  std::size_t begun = 0;
  for (const std::string& record : split(records, '\0')) {
    const std::string kind = record.substr(0, record.find(' '));
    const std::string text = record.substr(std::min(kind.size() + 1, record.size()));
    if (kind == "plan" && begun == 0 && report.tests.size() < most_tests) {
      report.tests.push_back({printable(text)});
    } else if (kind == "begin" && begun < report.tests.size()) {
      report.tests[begun++].begun = true;
    } else if (kind == "done") {
      report.done = true;
    } else if (begun > 0) {
      apply(kind, text, report.tests[begun - 1]);
    }
  }
  return report;
}

// The first piece is what was printed before any test began.
Strings output_by_test(const std::string& output) {
  Strings pieces;
  for (std::size_t start = 0; start <= output.size();) {
    const std::size_t end = std::min(output.find(harness::output_separator, start), output.size());
    pieces.push_back(output.substr(start, end - start));
    start = end + harness::output_separator.size();
  }
  return pieces;
}

Status status_for(Exceeded exceeded) {
  const bool is_time = exceeded == Exceeded::cpu || exceeded == Exceeded::idle;
  return is_time ? Status::timed_out : Status::crashed;
}

std::string exit_cause(int status, const char* when) {
  return fmt::format("This code ended the program with exit({}) {}.", status, when);
}

Check check_from(const Record& test, const std::string& output, const Finished& finished,
                 const AnswerFiles& files) {
  Check check{test.name, Status::crashed, test.begun};
  const bool clean = test.ended && test.signal == 0 && test.exit_status == 0;
  check.output = excerpt(clean ? output : before_report(output), 8);
  check.story = excerpt(test.story, 30);
  if (!test.begun) {
    check.status = Status::failed;
  } else if (!test.ended && finished.exceeded != Exceeded::nothing) {
    check.status = status_for(finished.exceeded);
    check.cause = explain_limit(finished);
  } else if (!test.failure.empty()) {
    check.status = Status::failed;
    check.detected = test.failure != harness::skipped_message;
    const std::string_view text = test.failure;
    const std::string message = excerpt(text.starts_with("Failed\n") ? text.substr(7) : text, 30);
    // A replay's own failure retells the story. Any other adds to it.
    const bool retells = check.story.empty() || contains(test.failed_at, "replay.cpp");
    check.story = retells ? message : check.story + '\n' + message;
    // A line of the learner's own tests is worth pointing at. One of the kit's is not.
    if (test.failed_at.starts_with("exercises/")) check.place = printable(test.failed_at);
  } else if (test.passed && clean) {
    check.status = is_utf8(output) ? Status::passed : Status::failed;
    check.story.clear();
  } else if (const std::string crash = clean ? "" : explain_crash(output, files); !crash.empty()) {
    check.detected = true;
    check.cause = excerpt(crash, 2);
    check.place = place_in(output, files);
  } else if (test.signal != 0 || !test.ended) {
    check.detected = test.ended;
    check.cause = explain_signal(test.ended ? test.signal : finished.status - 128);
  } else {
    check.cause = exit_cause(test.exit_status, "before the test could finish");
  }
  if (check.cause.empty() && !is_utf8(output)) check.cause = encoding_cause;
  return check;
}

// For a run that no check accounts for, such as one that ended before main().
void explain_whole_run(const Finished& finished, const AnswerFiles& files, Verdict& verdict) {
  verdict.status = status_for(finished.exceeded);
  verdict.cause = explain_limit(finished);
  if (verdict.cause.empty()) verdict.cause = excerpt(explain_crash(finished.output, files), 2);
  if (verdict.cause.empty()) {
    verdict.cause = finished.status > 128
                        ? explain_signal(finished.status - 128)
                        : exit_cause(finished.status, "before main() could run the tests");
  }
  verdict.quote = place_in(finished.output, files);
  if (verdict.quote.empty()) verdict.quote = excerpt(output_by_test(finished.output).front(), 4);
}

}  // namespace

void classify(const Finished& finished, const AnswerFiles& files, Verdict& verdict) {
  const Report report = parse_report(finished.report);
  Strings outputs = output_by_test(finished.output);
  outputs.resize(report.tests.size() + 1);
  verdict.status = Status::passed;
  verdict.checks.clear();
  for (std::size_t index = 0; index < report.tests.size(); ++index) {
    verdict.checks.push_back(check_from(report.tests[index], outputs[index + 1], finished, files));
    verdict.status = std::max(verdict.status, verdict.checks.back().status);
  }

  const bool cut_short = !report.done || !finished.succeeded();
  if (cut_short && verdict.status < Status::crashed) {
    explain_whole_run(finished, files, verdict);
  } else if (verdict.checks.empty()) {
    verdict.cause = "No test ran.";
  } else if (!is_utf8(outputs.front())) {
    verdict.cause = encoding_cause;
  }
  if (finished.read_input) verdict.cause = input_cause;
  if (!verdict.cause.empty()) verdict.status = std::max(verdict.status, Status::failed);
}

}  // namespace scopelings
