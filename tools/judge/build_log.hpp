// Reads what compilers and linkers print.
#pragma once

#include "judge/answer_file.hpp"
#include "judge/verdict.hpp"
#include "system/process.hpp"

namespace scopelings {

Reason read_compile_error(const Finished& compiler, const AnswerFiles& files);
// No cause, if nothing in it points at the code.
Reason read_link_error(const std::string& log);
std::vector<Warning> warnings_in(const std::string& log, const AnswerFile& file);

}  // namespace scopelings
