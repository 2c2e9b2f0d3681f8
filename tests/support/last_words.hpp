// Tells a test's story when no listener does, and also when the test crashes.
#pragma once

#include <string>

#include "support/record.hpp"

namespace support {

// The replay, the clause and the failure point, as far as there are any.
std::string account_of(const Record& test);
// The same, to standard output. It allocates nothing, as the heap may be broken.
void print_account(const Record& test);

// Until they are withdrawn, a crash prints the account before it takes its usual course.
void prepare_last_words();
void withdraw_last_words();

// If set, it is called after a crash's account, and may print what takes more work to find out.
inline void (*afterword)() = nullptr;

}  // namespace support
