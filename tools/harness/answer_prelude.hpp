// Precompiled, and put in front of every answer. Compiling the string and the log once, in
// instances.cpp, instead of on every save more than halves the wait for a verdict.
#pragma once

#include <utility>

#include "given/app.hpp"

// Only threaded steps are built like this. Any other would be slower for these.
#ifdef __SANITIZE_THREAD__
#define _GLIBCXX_THREAD_IMPL  // For support/thread_hooks.cpp, whose own comes too late.
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#undef _GLIBCXX_THREAD_IMPL
#endif

extern template class std::basic_string<char>;
extern template class std::vector<std::string>;

// GCC would instantiate these anew for every file, used or not. See rare_instances.cpp.
extern template class std::basic_string<wchar_t>;
extern template class std::basic_string<char8_t>;
extern template class std::basic_string<char16_t>;
extern template class std::basic_string<char32_t>;
extern template class std::basic_string_view<wchar_t>;
extern template class std::basic_string_view<char8_t>;
extern template class std::basic_string_view<char16_t>;
extern template class std::basic_string_view<char32_t>;
