// Every failure point: the first thing that can fail does, then the second, until a run has
// nothing left to fail. See docs/sweeps.md.
//
//   every_failure_point([](Failures& failures) {
//     const Service service{[&] { failures.point("start"); }, [&] { failures.point("stop"); }};
//     ...
//   });
#pragma once

#include <functional>
#include <span>
#include <string>

#include "support/trouble.hpp"

namespace support {

class Failures {
 public:
  // Something that can fail. When its turn comes, it throws.
  void point(const std::string& what);
  // The same, for something that fails in another way. True when its turn comes.
  bool is_turn_of(const std::string& what);

  // What has failed in this run. Empty if nothing has.
  const std::string& failed() const { return failed_; }
  // What was thrown in this run. Null if nothing was.
  const Kind* thrown() const { return thrown_; }

  // While it lives, each `new` on this thread is a point too, and throws std::bad_alloc.
  class OfAllocations {
   public:
    [[nodiscard]] explicit OfAllocations(Failures& failures);
    ~OfAllocations();
    OfAllocations(const OfAllocations&) = delete;
    OfAllocations& operator=(const OfAllocations&) = delete;
  };

 private:
  friend void every_failure_point(const std::function<void(Failures&)>& run,
                                  std::span<const Kind> kinds);
  Failures(int turn, const Kind& kind) : points_left_(turn), kind_(kind) {}

  int points_left_;
  const Kind& kind_;
  std::string failed_;
  const Kind* thrown_ = nullptr;
};

// Each point() throws each of the kinds in turn. The last run has no failure.
void every_failure_point(const std::function<void(Failures&)>& run,
                         std::span<const Kind> kinds = usual_kinds);

}  // namespace support
