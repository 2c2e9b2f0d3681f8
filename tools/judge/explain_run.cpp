#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "judge/explain.hpp"

namespace scopelings {
namespace {

struct Phrase {
  std::string_view printed;
  const char* meaning;
};

constexpr auto report_meanings = std::to_array<Phrase>({
    {"stack-use-after-return", "This code used a local variable after its function returned."},
    {"stack-use-after-scope", "This code used a local variable or a temporary after it died."},
    {"heap-use-after-free", "This code used an object after it was deleted."},
    {"attempting double-free", "This code deleted the same object twice."},
    {"attempting free on address", "This code deleted something that was not made with new."},
    {"alloc-dealloc-mismatch", "This code freed memory in a way that does not match its making."},
    {"-buffer-overflow", "This code went outside the bounds of an array or an object."},
    {"stack-overflow", "The stack overflowed: a function calls itself without end."},
    {"detected memory leaks", "Memory that was allocated here was never freed: a leak."},
    {"allocation-size-too-big", "This code asked for more memory than the limit allows."},
    {"out-of-memory", "This code asked for more memory than the limit allows."},
    {"null pointer", "This code used a null pointer."},
    {"points to the zero page", "This code used a null pointer."},
    {"!= nullptr' failed", "This code used a null pointer."},
    {"without returning a value", "This function reached its end without returning a value."},
    {"data race", "Two threads used the same data with no lock between them: a data race."},
    {"lock-order-inversion", "Two locks are taken in both orders, which can deadlock."},
    {"thread leak", "A thread was never joined."},
    {"terminate called without an active exception",
     "std::terminate ended the program. A std::thread that is destroyed before it is joined does "
     "that, and so does `throw;` with no exception to rethrow."},
    {"Sanitizer: SEGV", "The program crashed: it used an address that is not its own."},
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
  if (contains(report, "terminate called after")) std::reverse(lines.begin(), lines.end());
  for (const AnswerFile& file : files) {
    for (const std::string& text : lines) {
      const auto line = std::strtoul(between(text, file.printed + ':', ":").c_str(), nullptr, 10);
      if (line != 0) return {&file, line, text};
    }
  }
  return {};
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

std::string explain_crash(const std::string& output, const AnswerFiles& files) {
  const std::string report = output.substr(report_start(output));
  if (report.empty()) return {};
  if (const std::string type = between(report, "after throwing an instance of '", "'");
      !type.empty()) {
    return fmt::format(
        "std::terminate ended the program: an exception ({}) left a destructor, a "
        "noexcept function or a thread, where nothing can catch it.",
        replace_all(type, "lifespan::", ""));
  }
  if (contains(report, "stack-use-after-return") &&
      contains(frame_at_fault(report, files).text, "operator()")) {
    return "This lambda used a local variable after its function returned.";
  }
  for (const Phrase& phrase : report_meanings) {
    if (contains(report, phrase.printed)) return phrase.meaning;
  }
  if (contains(report, ": runtime error: ")) {
    return fmt::format("Undefined behaviour: {}.", between(report, ": runtime error: ", "\n"));
  }
  if (contains(report, ": Assertion ")) {
    return fmt::format("An assertion stopped the program: {}",
                       between(report, ": Assertion ", "\n"));
  }
  if (contains(report, "Sanitizer: ABRT")) return "The program crashed: it called abort().";
  return fmt::format("The program crashed: {}.", between(report, "Sanitizer: ", " ("));
}

std::string explain_signal(int signal) {
  const char* const description = sigdescr_np(signal);
  return fmt::format("The program crashed with signal {} ({}).", signal,
                     description != nullptr ? description : "unknown");
}

std::string explain_limit(const Finished& finished) {
  const Limits& limits = finished.limits;
  switch (finished.exceeded) {
    case Exceeded::cpu:
      return fmt::format(
          "It was still running at the time limit of {} s. Look for an endless loop.",
          limits.cpu_seconds);
    case Exceeded::idle:
      return fmt::format(
          "It was still waiting at the time limit of {} s. Look for a deadlock, a "
          "sleep, or an endless loop around one.",
          limits.idle_seconds);
    case Exceeded::memory:
      return fmt::format(
          "It used more than {} MB of memory. Look for a loop that allocates "
          "without end.",
          limits.memory_mb);
    case Exceeded::output:
      return fmt::format(
          "It printed more than {} MB of output. Look for a loop that prints "
          "without end.",
          limits.output_mb);
    case Exceeded::tasks:
      return fmt::format("It started more than {} processes and threads.", limits.tasks);
    case Exceeded::nothing:
      break;
  }
  return {};
}

std::string place_in(const std::string& output, const AnswerFiles& files) {
  const Frame frame = frame_at_fault(output.substr(report_start(output)), files);
  if (frame.file == nullptr) return {};
  const Strings source = split(as_text(read_if_there(frame.file->path)), '\n');
  const std::string code = frame.line <= source.size() ? trim(source[frame.line - 1]) : "";
  return excerpt(fmt::format("{}:{}\n  {}", frame.file->shown, frame.line, code), 2);
}

}  // namespace scopelings
