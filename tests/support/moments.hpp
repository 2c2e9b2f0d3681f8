// Every moment: before each call that the code makes to the outside, somebody else acts. See
// docs/sweeps.md.
//
//   every_moment([](Moments& moments) {
//     const auto handler = [&] {
//       moments.reach("inside the handler", {{"it is removed", [&] { subscription.reset(); }}});
//     };
//     ...
//   });
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "support/callable.hpp"
#include "support/choices.hpp"
#include "support/circumstance.hpp"

namespace support {

class Moments {
 public:
  // Says what others could do just now. When its turn comes, one of those is done. A failure puts
  // its name in front of `moment`, as in "a rival takes the lock" "just before open()".
  // True if somebody acted.
  bool reach(const std::string& moment, std::initializer_list<Choices::Operation> others);
  bool reach(const std::string& moment, std::span<const Choices::Operation> others);

 private:
  friend void every_moment(const Callable<void(Moments&)>& run, int most_acts);
  Moments(Choices& choices, int acts) : choices_(choices), acts_left_(acts) {}

  Choices& choices_;
  int acts_left_;
  std::vector<std::string> done_;
  Circumstance acts_;
};

// In the first run nobody acts. Then somebody acts once, at each moment in turn, and so on up to
// `most_acts` times in a run.
void every_moment(const Callable<void(Moments&)>& run, int most_acts = 1);

}  // namespace support
