// Every sequence of calls up to some length, shortest first. See docs/sweeps.md.
//
//   every_sequence(5, [](Sequence& sequence) {
//     Resource r = new_resource();
//     while (sequence.goes_on()) {
//       if (sequence.choose(2) == 0) ... else ...
//     }
//   });
#pragma once

#include <functional>
#include <vector>

namespace support {

class Sequence {
 public:
  // True once for each call that this sequence has.
  bool goes_on() { return calls_made_++ < length_; }
  // A number below `count`. Every combination of choices gets a run, in callbacks too.
  int choose(int count);

 private:
  friend void every_sequence(int longest, const std::function<void(Sequence&)>& run);
  bool advance();

  int length_ = 0;
  int calls_made_ = 0;
  std::vector<int> choices_;
  std::vector<int> counts_;  // Of the choices that this run has made.
};

void every_sequence(int longest, const std::function<void(Sequence&)>& run);

}  // namespace support
