// Reads what the sanitizers and std::terminate print.
#pragma once

#include "judge/answer_file.hpp"
#include "judge/verdict.hpp"

namespace scopelings {

// No cause, if `output` holds no report.
Reason read_crash(const std::string& output, const AnswerFiles& files);
// `output` up to where a report starts.
std::string before_report(const std::string& output);
// A sanitizer's own words, up to its summary. Empty if the crash was told of by something else.
std::string sanitizer_report_in(const std::string& output);

}  // namespace scopelings
