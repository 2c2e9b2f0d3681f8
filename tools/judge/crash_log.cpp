#include "judge/crash_log.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace scopelings {
namespace {

struct Phrase {
  std::string_view printed;
  Cause cause;
};

constexpr auto phrases = std::to_array<Phrase>({
    {"stack-use-after-return", Cause::use_after_return},
    {"stack-use-after-scope", Cause::use_after_scope},
    {"heap-use-after-free", Cause::use_after_free},
    {"attempting double-free", Cause::double_free},
    {"attempting free on address", Cause::bad_free},
    {"alloc-dealloc-mismatch", Cause::mismatched_free},
    {"new-delete-type-mismatch", Cause::mismatched_free},
    {"-buffer-overflow", Cause::out_of_bounds},
    {"stack-overflow", Cause::stack_overflow},
    {"detected memory leaks", Cause::leak},
    {"allocation-size-too-big", Cause::huge_allocation},
    {"out-of-memory", Cause::huge_allocation},
    {"null pointer", Cause::null_pointer},
    {"points to the zero page", Cause::null_pointer},
    {"!= nullptr' failed", Cause::null_pointer},
    {"without returning a value", Cause::no_return_value},
    {"data race", Cause::data_race},
    {"lock-order-inversion", Cause::lock_order},
    {"thread leak", Cause::thread_leak},
    {"Sanitizer: SEGV", Cause::bad_address},
});

constexpr std::array report_openings{"Sanitizer:", ": runtime error: ", "terminate called",
                                     ": Assertion "};

std::size_t report_start(const std::string& output) {
  std::size_t first = std::string::npos;
  for (const char* opening : report_openings) first = std::min(first, output.find(opening));
  return first == std::string::npos ? output.size() : output.rfind('\n', first) + 1;
}

struct Frame {
  const AnswerFile* file = nullptr;
  std::size_t line = 0;
  std::string text{};
};

// In the step's own file if possible. The innermost frame made a bad access, but it is the
// outermost that an exception was not allowed to leave.
Frame frame_at_fault(const std::string& report, const AnswerFiles& files) {
  Strings lines = split(report, '\n');
  if (contains(report, "terminate called after") || contains(report, harness::unwinding_message))
    std::reverse(lines.begin(), lines.end());
  for (const AnswerFile& file : files) {
    for (const std::string& text : lines) {
      const auto line = std::strtoul(between(text, file.printed + ':', ":").c_str(), nullptr, 10);
      if (line != 0) return {&file, line, text};
    }
  }
  return {};
}

Reason why_terminated(const std::string& report) {
  if (contains(report, "std::thread::~thread")) return {Cause::thread_not_joined};
  const std::string type = between(report, "after throwing an instance of '", "'");
  if (!type.empty())
    return {Cause::exception_escaped, printable(replace_all(type, "lifespan::", ""))};
  if (contains(report, "__cxa_rethrow")) return {Cause::nothing_to_rethrow};
  if (contains(report, harness::unwinding_message)) return {Cause::exception_escaped};
  return {Cause::terminated};
}

Reason kind_of(const std::string& report) {
  if (contains(report, "terminate called")) {
    return why_terminated(report);
  }
  for (const Phrase& phrase : phrases) {
    if (contains(report, phrase.printed)) return {phrase.cause};
  }
  const auto words = [&](const char* after, const char* until) {
    return excerpt(between(report, after, until), 1);
  };
  if (contains(report, ": runtime error: "))
    return {Cause::undefined_behaviour, words(": runtime error: ", "\n")};
  if (contains(report, ": Assertion ")) return {Cause::assertion, words(": Assertion ", "\n")};
  if (contains(report, "Sanitizer: ABRT")) return {Cause::aborted};
  return {Cause::other_report, words("Sanitizer: ", " (")};
}

}  // namespace

std::string before_report(const std::string& output) {
  std::string printed = output.substr(0, report_start(output));
  Strings lines = split(printed, '\n');
  while (!lines.empty() && (lines.back().empty() || lines.back().starts_with("======"))) {
    lines.pop_back();
  }
  return join(lines, "\n");
}

Reason read_crash(const std::string& output, const AnswerFiles& files) {
  const std::string report = output.substr(report_start(output));
  if (report.empty()) return {};
  Reason reason = kind_of(report);
  const Frame frame = frame_at_fault(report, files);
  if (frame.file == nullptr) return reason;
  if (reason.cause == Cause::use_after_return && contains(frame.text, "operator()")) {
    reason.cause = Cause::use_after_return_in_lambda;
  }
  const Strings source = split(as_text(read_if_there(frame.file->path)), '\n');
  reason.place = {frame.file->shown, frame.line,
                  frame.line <= source.size() ? excerpt(trim(source[frame.line - 1]), 1) : ""};
  return reason;
}

}  // namespace scopelings
