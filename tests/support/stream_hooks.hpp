// The reads and writes of a FILE* never leave the C library, so no replacement of read() sees them.
// But glibc makes them through a table of functions, whether for getc, fgets, fscanf or any other.
#pragma once

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <span>

#include "support/system_hooks.hpp"

namespace support {

// While it lives, a watcher is asked about those too. With another C library it does nothing.
class StreamHooks {
 public:
  [[nodiscard]] StreamHooks() { exchange(); }
  ~StreamHooks() { exchange(); }
  StreamHooks(const StreamHooks&) = delete;
  StreamHooks& operator=(const StreamHooks&) = delete;

 private:
#ifdef __GLIBC__
  using Transfer = ssize_t(FILE*, void*, ssize_t);

  static Transfer* original(const char* name) {
    return reinterpret_cast<Transfer*>(dlsym(RTLD_DEFAULT, name));
  }

  static bool fails(Call call, FILE* stream) {
    return is_to_fail({.call = call,
                       .spelling = "FILE*",
                       .descriptor = stream->_fileno,
                       .is_inside_stream = true});
  }

  static ssize_t read(FILE* stream, void* bytes, ssize_t size) {
    return fails(Call::read, stream) ? -1 : real_read_(stream, bytes, size);
  }

  static ssize_t write(FILE* stream, void* bytes, ssize_t size) {
    if (!fails(Call::write, stream)) return real_write_(stream, bytes, size);
    stream->_flags |= _IO_ERR_SEEN;
    return 0;
  }

  // Puts each hook in the place of its original, or the other way about.
  static void exchange() {
    constexpr std::size_t entries = 21;
    if (real_read_ == nullptr) real_read_ = original("_IO_file_read");
    if (real_write_ == nullptr) real_write_ = original("_IO_file_write");
    for (const char* name : {"_IO_file_jumps", "_IO_wfile_jumps"}) {
      auto* const table = static_cast<Transfer**>(dlsym(RTLD_DEFAULT, name));
      if (table == nullptr || real_read_ == nullptr || real_write_ == nullptr) continue;
      for (Transfer*& entry : std::span(table, entries)) {
        exchange(entry, real_read_, read);
        exchange(entry, real_write_, write);
      }
    }
  }

  static void exchange(Transfer*& entry, Transfer* real, Transfer* hook) {
    if (entry != real && entry != hook) return;
    char* const page =
        reinterpret_cast<char*>(&entry) - reinterpret_cast<std::uintptr_t>(&entry) % getpagesize();
    if (mprotect(page, 1, PROT_READ | PROT_WRITE) == 0) entry = entry == real ? hook : real;
  }

  static inline Transfer* real_read_ = nullptr;
  static inline Transfer* real_write_ = nullptr;
#else
  static void exchange() {}
#endif
};

}  // namespace support
