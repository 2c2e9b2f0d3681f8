#pragma once

// Defines SUPPORT_ASAN or SUPPORT_TSAN if this file is being compiled with that sanitizer.
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define SUPPORT_ASAN
#elif __has_feature(thread_sanitizer)
#define SUPPORT_TSAN
#endif
#endif

#if defined(__SANITIZE_ADDRESS__)
#define SUPPORT_ASAN
#elif defined(__SANITIZE_THREAD__)
#define SUPPORT_TSAN
#endif
