// Turns what compilers, linkers and sanitizers print into words for a beginner.
#pragma once

#include "system/process.hpp"

namespace scopelings {

// A file of the answer under test.
struct AnswerFile {
  fs::path path;
  std::string printed;  // As the compiler names it.
  std::string shown;    // As the learner knows it.
};
using AnswerFiles = std::vector<AnswerFile>;

struct Explanation {
  std::string sentence;
  std::string quote{};
};

// `files` has the step's own file first.
Explanation explain_compile_error(const Finished& compiler, const AnswerFiles& files);
Explanation explain_link_error(const std::string& log);
std::string warnings_in(const std::string& log, const AnswerFile& file);

// A sanitizer's report or std::terminate's message. Empty if `output` holds neither.
std::string explain_crash(const std::string& output, const AnswerFiles& files);
std::string explain_signal(int signal);
std::string explain_limit(const Finished& finished);
// The line of the answer that a report points at: "FILE:LINE", then that line.
std::string place_in(const std::string& output, const AnswerFiles& files);
// `output` up to where a report starts.
std::string before_report(const std::string& output);

}  // namespace scopelings
