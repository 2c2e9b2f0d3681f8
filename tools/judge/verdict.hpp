#pragma once

#include <string>
#include <vector>

#include "kit/catalogue.hpp"

namespace scopelings {

// From best to worst: a run has the worst status of its checks.
enum class Status { passed, failed, crashed, timed_out, compile_error, not_started };

// One GoogleTest test.
struct Check {
  std::string name;  // Suite.Name
  Status status = Status::failed;
  bool ran = false;
  // The test itself noticed something: by an assertion, a sanitizer, std::terminate or a fatal
  // signal. A limit or a call of exit() is not that.
  bool detected = false;
  std::string story{};   // The replay, or GoogleTest's message.
  std::string cause{};   // Why it ended early, in a sentence.
  std::string place{};   // FILE:LINE in the answer, and that line.
  std::string output{};  // What the answer printed.

  bool passed() const { return status == Status::passed; }
  bool is_named(std::string_view wanted) const {
    return name == wanted || name.ends_with('.' + std::string(wanted));
  }
};

struct Verdict {
  const Step* step = nullptr;
  Status status = Status::failed;
  std::vector<Check> checks{};
  std::string cause{};     // What went wrong outside any check, such as a compile error.
  std::string quote{};     // The compiler's or the program's own words on that.
  std::string warnings{};  // The compiler's, on this step's file.
  fs::path log{};
  fs::path binary{};
  const Step* blocked_by = nullptr;  // An earlier step to mend first.
  std::string looks_like{};          // The known mistake that fails in just this way,
  std::string looks_like_why{};      // and its explanation.

  bool passed() const { return status == Status::passed; }
  std::size_t checks_passed() const;
  // The check to show: the first with the verdict's own status. May be null.
  const Check* first_failure() const;
  const Check* first_detection() const;
};

// "not_started", as in JSON; and "not started".
std::string name_of(Status status);
std::string words_for(Status status);

}  // namespace scopelings
