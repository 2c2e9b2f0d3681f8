// The descriptors, streams and mappings that an Audit sees. Only Linux shows any.
#pragma once

#include <memory>
#include <string>

#include "support/callable.hpp"
#include "support/heap.hpp"
#include "support/unhooked.hpp"

namespace support {

// A call that could fail, in two parts: `fopen("b.txt")`, and `fails with EMFILE`.
struct Injection {
  std::string call;
  std::string failure;
};

class SystemAudit {
 public:
  // It is asked before each call of this thread's that can fail.
  using IsTurn = Callable<bool(const Callable<Injection()>&)>;

  SystemAudit(const HeapWatch& heap, IsTurn is_turn);
  ~SystemAudit();

  // Whether calls, and a C library's memory, are seen where this system can show them.
  bool is_hooked() const;
  std::size_t descriptors() const;
  std::size_t pages() const;
  // Lets other threads finish what they are doing.
  void wait_for_threads() const;
  // The first release in this run of what was not held, as a sentence; or "".
  std::string end_run();

  // As HeapWatch's.
  void note_places(bool on);
  // What was acquired while that was on, and is still held, as a sentence; or "".
  std::string open_descriptor() const;
  std::string mapping() const;

 private:
  struct Watch;
  std::unique_ptr<Watch> watch_;
};

}  // namespace support
